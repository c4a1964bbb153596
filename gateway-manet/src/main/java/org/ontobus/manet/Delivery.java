package org.ontobus.manet;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** An event as a subscriber gets it. Immutable. */
public final class Delivery {
    private final Envelope envelope;
    private final Format format;

    Delivery(Envelope envelope, Format format) {
        this.envelope = envelope;
        this.format = format;
    }

    /** Its identity, which is its {@code ob_id} on the grid. */
    public String id() {
        return envelope.event().id();
    }

    /** The normalized event, with its types, its time, and a view of it as a graph. */
    public Event event() {
        return envelope.event();
    }

    /** The event in the subscription's format. */
    public String text() {
        return text(format);
    }

    /** Throws a {@link RefusedException} if this format has no way to write the event. */
    public String text(Format wanted) {
        return writable(wanted).write(envelope.event());
    }

    /** Empty if it has none. */
    public String channel() {
        return envelope.channel();
    }

    /** Its publisher's name, or empty. */
    public String publisher() {
        return envelope.publisher();
    }

    public int priority() {
        return envelope.priority();
    }

    /** Those of its message, each a {@code String}, {@code Long}, {@code Double} or {@code Boolean}. */
    public Map<String, Object> properties() {
        return envelope.properties();
    }

    /** Whether it is one of the active events that the subscription began with. */
    public boolean isReplayed() {
        return envelope.properties().containsKey("ob_replayed");
    }

    /** When it expires, and which events it supersedes or cancels. */
    public Life life() {
        return Life.of(envelope.event());
    }

    /** Whether a gateway made it smaller for the radio. */
    public boolean isAbridged() {
        return envelope.abridged();
    }

    static Format writable(Format format) {
        if (format == Format.ORIGINAL) {
            throw new RefusedException(Problem.of(Code.UNSUPPORTED, "the mesh carries events, and not their documents")
                    .withFound(format.toString())
                    .withAllowed(Stream.of(Format.values())
                            .filter(each -> each != Format.ORIGINAL)
                            .map(Format::toString)
                            .collect(joining(", "))));
        }
        return format;
    }
}
