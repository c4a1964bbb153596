package org.ontobus.manet.custody;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.events.Event;

/**
 * What is known of a letter, without its event. Addressees are only ever added and their standings only rise, so dockets
 * of one letter can be merged in any order.
 *
 * @param publishedMs by the publisher's clock, as is {@code expiresMs}
 * @param size of the packed event
 */
record Docket(
        Id id,
        long publishedMs,
        long expiresMs,
        int priority,
        boolean fromGateway,
        int edition,
        int size,
        Map<String, Standing> addressees) {
    private static final int FROM_GATEWAY = 0x10;

    /** {@code event} is of its identity and content, and so the same whichever gateway publishes it. */
    record Id(long event, String publisher) implements Comparable<Id> {
        static long of(Event event) {
            return HexFormat.fromHexDigitsToLong(
                    new org.ontobus.ontology.events.Digest().add(event).hex(16));
        }

        @Override
        public int compareTo(Id other) {
            return event != other.event ? Long.compare(event, other.event) : publisher.compareTo(other.publisher);
        }
    }

    /** Whether nobody is known to want it. */
    boolean isWaiting() {
        return addressees.isEmpty();
    }

    boolean isSettled() {
        return !isWaiting() && !addressees.containsValue(Standing.PENDING);
    }

    boolean hasReceipts() {
        return addressees.containsValue(Standing.TAKEN) || addressees.containsValue(Standing.DECLINED);
    }

    boolean isPendingFor(String name) {
        return addressees.get(name) == Standing.PENDING;
    }

    /** This very docket, if they are no news. */
    Docket merged(Map<String, Standing> reports) {
        Map<String, Standing> all = new HashMap<>(addressees);
        reports.forEach(
                (name, standing) -> all.merge(name, standing, (one, other) -> one.code > other.code ? one : other));
        return all.equals(addressees) || all.size() > Registry.MAX_NAMES ? this : addressed(all);
    }

    Docket addressed(Map<String, Standing> others) {
        return new Docket(id, publishedMs, expiresMs, priority, fromGateway, edition, size, Map.copyOf(others));
    }

    Docket by(String publisher) {
        return new Docket(
                new Id(id.event, publisher), publishedMs, expiresMs, priority, fromGateway, edition, size, addressees);
    }

    void write(Packer out, Spellings names) {
        names.write(id.publisher, out.i64(id.event));
        out.number(publishedMs)
                .number(expiresMs - publishedMs)
                .u8(priority | (fromGateway ? FROM_GATEWAY : 0))
                .i32(edition)
                .number(size);
        out.list(new TreeMap<>(addressees).entrySet(), (addressee, list) -> {
            names.write(addressee.getKey(), list);
            list.u8(addressee.getValue().code);
        });
    }

    static Docket read(Unpacker in, Spellings names) {
        Id id = new Id(in.i64(), names.read(in));
        long publishedMs = in.number();
        long expiresMs = publishedMs + in.number();
        int bits = in.u8();
        int edition = in.i32();
        int size = in.upTo(Post.MAX_BYTES);
        Map<String, Standing> addressees = new HashMap<>();
        for (int left = in.upTo(Registry.MAX_NAMES); left > 0; left--) {
            addressees.put(names.read(in), Standing.of(in.u8()));
        }
        return new Docket(
                id,
                publishedMs,
                expiresMs,
                Math.min(9, bits & 0xF),
                (bits & FROM_GATEWAY) != 0,
                edition,
                size,
                Map.copyOf(addressees));
    }
}
