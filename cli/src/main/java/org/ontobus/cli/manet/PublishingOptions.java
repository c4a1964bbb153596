package org.ontobus.cli.manet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.manet.coding.Envelope;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a peer publishes, and how. */
final class PublishingOptions {
    @Parameters(
            paramLabel = "EVENT",
            description =
                    "To publish: a file, a folder (read in name order), or - for standard input as its lines come.")
    List<String> positional = new ArrayList<>();

    @Option(names = "--publish", paramLabel = "EVENT", description = "The same as naming it without this option.")
    List<String> named = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Insist on this type. Plain JSON that names no type takes it.")
    @Nullable
    String type;

    @Option(
            names = "--content-type",
            paramLabel = "MEDIA-TYPE",
            description = "The syntax, and perhaps the charset (default: detected).")
    @Nullable
    String contentType;

    @Option(names = "--channel", paramLabel = "CHANNEL", description = "Publish on this channel, such as eu.de.")
    String channel = "";

    @Option(
            names = "--priority",
            paramLabel = "0-9",
            description = "The highest leave first (default: ${DEFAULT-VALUE}).")
    int priority = Envelope.USUAL_PRIORITY;

    @Option(
            names = "--ttl",
            paramLabel = "DURATION",
            converter = Values.Period.class,
            description = "Let the events expire after this long.")
    @Nullable
    Duration timeToLive;

    @Option(
            names = "--max-event-bytes",
            paramLabel = "SIZE",
            converter = Values.Size.class,
            description = "The largest document (default: 2MiB).")
    int maxBytes = Peer.USUAL_MAX_EVENT_BYTES;

    @Option(
            names = "--aggregate-only",
            description = "Count the events in the mesh's aggregate queries, and send none of them. It implies --stay.")
    boolean aggregateOnly;

    List<String> sources() {
        return Stream.concat(named.stream(), positional.stream()).toList();
    }

    Publication of(byte[] document) {
        Publication publication = Publication.of(document).channel(channel).priority(priority);
        publication = type == null ? publication : publication.type(type);
        publication = contentType == null ? publication : publication.contentType(contentType);
        publication = aggregateOnly ? publication.aggregateOnly() : publication;
        return timeToLive == null ? publication : publication.timeToLive(timeToLive);
    }
}
