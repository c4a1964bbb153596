package org.ontobus.broker.lifecycle;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.types.EventType;

/**
 * All that decides whether an event is in force, and whether it ends another. Every node comes to the same verdict from these,
 * in whichever order the events reach it.
 *
 * @param names what it can be ended by, its identity first
 * @param types the IRIs of its types
 * @param mesh the mesh that it has come from, or empty
 * @param expiresMs {@link #NEVER} if it has no expiry
 * @param ends the names that it supersedes or cancels
 * @param number rises with each event of its node; 0 if it has none
 * @param document the same for the events of one document; 0 if that is not known
 */
public record Vitals(
        List<String> names,
        List<String> types,
        String publisher,
        String channel,
        String mesh,
        long timeMs,
        long arrivalMs,
        long expiresMs,
        List<String> ends,
        boolean cancellation,
        long number,
        long document) {
    public static final long NEVER = Long.MIN_VALUE;

    private static final int FIXED_BYTES = 350;
    private static final int NAME_BYTES = 150;
    private static final int MOST_SHARED = 10_000;

    /** Events have few different lists of types, and a copy for each would outweigh the rest. */
    private static final Map<List<String>, List<String>> SHARED = new ConcurrentHashMap<>();

    private static final Comparator<Vitals> BY_AGE = Comparator.comparingLong(Vitals::timeMs)
            .thenComparingLong(Vitals::arrivalMs)
            .thenComparingLong(Vitals::number);

    public static Vitals of(Stamp stamp, Life life, long number, long document) {
        Event event = stamp.event();
        List<String> names = List.copyOf(Life.names(event));
        return new Vitals(
                names,
                shared(event.types().stream().map(EventType::iri).toList()),
                stamp.publisher(),
                stamp.channel().intern(),
                Objects.requireNonNullElse(stamp.mesh(), ""),
                event.start().toEpochMilli(),
                event.arrival().toEpochMilli(),
                Objects.requireNonNullElse(life.expiresMillis(), NEVER),
                life.ends(),
                life.isCancellation(),
                number,
                // A mesh's events cross one by one, and perhaps at several gateways.
                stamp.mesh() == null ? document : fingerprint(names.get(names.size() - 1), event.start()));
    }

    public String id() {
        return names.get(0);
    }

    /** Whether it is active at this time, unless it has been ended. */
    public boolean isInForce(long nowMs) {
        return !cancellation && nowMs < expiresMs;
    }

    public boolean endsAny() {
        return !ends.isEmpty();
    }

    /** Whether this supersedes or cancels the other, by right. */
    public boolean ends(Vitals other) {
        return Rights.mayEnd(publisher, other) && aimsAt(other);
    }

    /** Whether both are one event of one publication. */
    public boolean isSame(Vitals other) {
        return document == other.document && id().equals(other.id());
    }

    /** Whether it is a later version of the same publisher's event on the same channel. */
    boolean replaces(Vitals other) {
        return id().equals(other.id())
                && publisher.equals(other.publisher)
                && channel.equals(other.channel)
                && BY_AGE.compare(other, this) < 0;
    }

    boolean aimsAt(Vitals other) {
        for (String name : other.names) {
            if (ends.contains(name) && (names.contains(name) ? isAfter(other) : !other.isIssuedAfter(this))) {
                return true;
            }
        }
        return false;
    }

    /** Without what only an event that is kept whole needs. */
    Vitals bare() {
        return new Vitals(
                names,
                List.of(),
                publisher,
                channel,
                mesh,
                timeMs,
                arrivalMs,
                expiresMs,
                List.of(),
                cancellation,
                number,
                document);
    }

    /** About how much heap it takes, with its places in the tables. */
    long weight() {
        return FIXED_BYTES
                + Stream.concat(names.stream(), ends.stream())
                        .mapToLong(name -> NAME_BYTES + name.length())
                        .sum();
    }

    public Wire write(Wire out) {
        return out.list(names, Wire::text)
                .list(types, Wire::text)
                .text(publisher)
                .text(channel)
                .text(mesh)
                .number(timeMs)
                .number(arrivalMs)
                .number(expiresMs)
                .list(ends, Wire::text)
                .small(cancellation ? 1 : 0)
                .number(number)
                .number(document);
    }

    public static Vitals read(ByteBuffer in) {
        return new Vitals(
                Wire.list(in, Wire::text),
                shared(Wire.list(in, Wire::text)),
                Wire.text(in).intern(),
                Wire.text(in).intern(),
                Wire.text(in).intern(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                Wire.list(in, Wire::text),
                in.get() != 0,
                in.getLong(),
                in.getLong());
    }

    /** An event that names itself means its earlier versions, and not the other events of its document. */
    private boolean isAfter(Vitals other) {
        boolean sibling = (document != 0 && other.document != 0)
                ? document == other.document
                : arrivalMs == other.arrivalMs && (timeMs == other.timeMs || !id().equals(other.id()));
        return !sibling && channel.equals(other.channel) && BY_AGE.compare(other, this) < 0;
    }

    /**
     * Whether it uses an identity anew, and is no original that was overtaken: it states a time of its own, which is past, and later
     * than both the ending's arrival and its time. The latter holds where a publisher's clock runs ahead.
     */
    private boolean isIssuedAfter(Vitals ending) {
        return Math.max(ending.arrivalMs, ending.timeMs) < timeMs && timeMs < arrivalMs;
    }

    private static long fingerprint(String name, Instant time) {
        return Long.parseUnsignedLong(
                new Digest().add(name).add(time.toString()).hex(16), 16);
    }

    private static List<String> shared(List<String> types) {
        if (SHARED.size() > MOST_SHARED) {
            SHARED.clear();
        }
        return SHARED.computeIfAbsent(types, unused -> types);
    }
}
