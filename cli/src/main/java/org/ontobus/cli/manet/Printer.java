package org.ontobus.cli.manet;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.LifeOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.Delivery;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Selection;
import org.ontobus.manet.Subscription;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a peer's subscription, and the printing of what it gets. */
final class Printer {
    @Option(
            names = "--subscribe",
            paramLabel = "TYPE",
            description =
                    "Print the events of this type and its subtypes, or with Hazard.eu.# those of some channels. BaseEvent gets everything.")
    @Nullable
    String topic;

    @Option(names = "--filter", paramLabel = "XPATH", description = "Only the events that this selects.")
    String filter = "";

    @Option(names = "--selector", paramLabel = "SQL", description = "Only the events that this JMS selector takes.")
    String selector = "";

    @Mixin
    LifeOptions lives;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "jsonld (the default; one line an event), turtle, ntriples, rdfxml, hermes or ecco.")
    @Nullable
    Format format;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "Stop after this many events.")
    @Nullable
    Integer count;

    @Option(
            names = "--fetch",
            paramLabel = "ID",
            description = "Print the event with this identity in full, as a gateway keeps it. Repeat it for more.")
    List<String> fetched = new ArrayList<>();

    /** True once it has printed enough, and false if it cannot go on. */
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

    private final CompletableFuture<Subscription> subscription = new CompletableFuture<>();
    private long printed;

    /** Null if it does not subscribe. */
    @Nullable
    Selection selection() {
        if (topic == null) {
            if (!filter.isEmpty() || !selector.isEmpty() || !lives.selector().isEmpty() || count != null) {
                throw new IllegalArgumentException(
                        "--filter, --selector, --start, --follow, --expired and --count need --subscribe TYPE");
            }
            return null;
        }
        String named = topic.equals("events") ? "*" : topic.replaceFirst("^events\\.", "");
        String[] parts = named.matches("urn:.*|\\w+://.*") ? new String[] {named} : named.split("\\.", 2);
        Selection selection = Selection.of(parts[0].matches("[*#]") ? "ob:BaseEvent" : parts[0])
                .channel(parts.length > 1 ? parts[1] : "")
                .where(selector)
                .where(lives.selector())
                .xpath(filter);
        return format == null ? selection : selection.format(format);
    }

    CompletableFuture<Boolean> subscribe(Peer peer, Selection selection, Terminal terminal) {
        Subscription made = peer.subscribe(selection, event -> print(event, terminal));
        subscription.complete(made);
        return made.checked()
                .handle((unused, wrong) -> wrong == null)
                .thenCompose(right -> right ? finished : CompletableFuture.completedFuture(false));
    }

    /** Says whether all were to be had. */
    boolean fetch(Peer peer, Terminal terminal) {
        boolean all = true;
        for (String id : fetched) {
            try {
                terminal.result(peer.fetch(id)
                        .orElseThrow(() ->
                                new RefusedException(Problem.of(Code.MISSING, "no gateway in reach keeps this event")
                                        .withFound(id)))
                        .text(Objects.requireNonNullElse(format, Format.JSONLD)));
                terminal.flush();
            } catch (RefusedException e) {
                terminal.errors(e);
                all = false;
            }
        }
        return all;
    }

    private void print(Delivery event, Terminal terminal) {
        try {
            terminal.result(event.text());
        } catch (RefusedException e) {
            terminal.errors(e.map(problem -> problem.in(event.id())));
            return;
        }
        if (!terminal.flush()) {
            finish();
            // A durable event is then not acknowledged, and comes again.
            throw new CancellationException("nobody reads standard output");
        }
        if (count != null && ++printed == count) {
            finish();
        }
    }

    private void finish() {
        subscription.join().close();
        finished.complete(true);
    }
}
