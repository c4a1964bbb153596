package org.ontobus.manet.lives;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;

/**
 * What decides whether one event ends another.
 *
 * @param names those by which it can be ended, its identity first
 * @param ends the names that it ends, its own {@link #inherited} ones included
 * @param expiresMs {@link Long#MAX_VALUE} if it never does
 * @param sovereign whether it may end the events of every publisher
 */
public record Fate(
        List<String> names,
        List<String> ends,
        String publisher,
        long timeMs,
        long expiresMs,
        boolean cancellation,
        boolean sovereign) {
    /** The property in which a gateway passes on what was ended by the events that it skipped. */
    public static final String INHERITED = "ob_ends";

    private static final String OPERATOR = "ontobus:operator";

    public static Fate of(Envelope envelope) {
        Event event = envelope.event();
        Life life = Life.of(event);
        List<String> inherited = inherited(envelope);
        return new Fate(
                Life.names(event),
                inherited.isEmpty()
                        ? life.ends()
                        : Stream.concat(life.ends().stream(), inherited.stream())
                                .distinct()
                                .toList(),
                envelope.publisher(),
                event.start().toEpochMilli(),
                Objects.requireNonNullElse(life.expiresMillis(), Long.MAX_VALUE),
                life.isCancellation(),
                envelope.isFromGrid() && envelope.publisher().equals(OPERATOR));
    }

    public static List<String> inherited(Envelope envelope) {
        return envelope.isFromGrid() && envelope.properties().get(INHERITED) instanceof String names
                ? List.of(names.split(" "))
                : List.of();
    }

    public String id() {
        return names.get(0);
    }

    /** An event that names itself, or its source, ends only the earlier versions. */
    public boolean isEndOf(Fate other) {
        return (sovereign || publisher.equals(other.publisher))
                && !Collections.disjoint(ends, other.names)
                && (Collections.disjoint(ends, names)
                        || other.timeMs < timeMs
                        || (other.timeMs == timeMs && other.id().equals(id())));
    }

    /** The same, for an event that comes after this one, and so may be a new one under an old name. */
    boolean hasOvertaken(Fate other) {
        return isEndOf(other)
                && other.timeMs <= timeMs
                && (other.timeMs < timeMs || !other.id().equals(id()));
    }

    Fate alsoNamed(List<String> others) {
        return new Fate(
                Stream.concat(names.stream(), others.stream()).toList(),
                ends,
                publisher,
                timeMs,
                expiresMs,
                cancellation,
                sovereign);
    }

    Fate alsoEnding(List<String> others) {
        return new Fate(
                names,
                Stream.concat(ends.stream(), others.stream()).toList(),
                publisher,
                timeMs,
                expiresMs,
                cancellation,
                sovereign);
    }

    void write(Packer out) {
        out.list(names, (name, list) -> list.text(name)).list(ends, (name, list) -> list.text(name));
        out.text(publisher).i64(timeMs).i64(expiresMs).u8((cancellation ? 1 : 0) | (sovereign ? 2 : 0));
    }

    static Fate read(Unpacker in) {
        List<String> names = in.list(in.remaining(), Unpacker::text);
        List<String> ends = in.list(in.remaining(), Unpacker::text);
        String publisher = in.text();
        long timeMs = in.i64();
        long expiresMs = in.i64();
        int bits = in.u8();
        if (names.isEmpty()) {
            throw new Garbage("an event has no name");
        }
        return new Fate(names, ends, publisher, timeMs, expiresMs, (bits & 1) != 0, (bits & 2) != 0);
    }
}
