package org.ontobus.broker.lifecycle;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.ontobus.ontology.problems.Versions;

/**
 * What one node is told for the subscriptions that start with the active events or follow them, and of endings. It crosses a link,
 * and waits in a queue, in this stored format:
 *
 * <pre>
 * letter   format:1  kind:1  from:16  queue:8  count:4  item...
 * item     vitals  keys  served  ended:8  body
 * </pre>
 *
 * @param from the node that has written it
 * @param queue the id of the one subscription's queue that it is for, or 0
 */
public record Letter(Kind kind, UUID from, long queue, List<Item> items) {
    private static final byte FORMAT = 1;

    /** In their stored order. */
    public enum Kind {
        /** The events of one publication. */
        LIVE,
        /** Some of a replay. */
        REPLAYED,
        /** The end of one node's replay. */
        COMPLETE,
        /** Follows all that was held back for a subscription before a restart. */
        TAIL
    }

    /**
     * One event.
     *
     * @param keys the subscriptions on the receiving node that it matches
     * @param served the followers that it matches, but whose part on another node gets it
     * @param ended the record of the first ending that the receiving node had for it on arrival, or 0
     * @param body as {@link Kept#pack} gives it; empty if the node only has to know what it ends
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Item(Vitals vitals, List<Long> keys, List<Long> served, long ended, byte[] body) {
        public static Item replayed(Vitals vitals, byte[] body) {
            return new Item(vitals, List.of(), List.of(), 0, body);
        }

        public Item endedBy(long record) {
            return new Item(vitals, keys, served, record, body);
        }

        public Item to(List<Long> others) {
            return new Item(vitals, others, served, ended, body);
        }

        public boolean hasBody() {
            return body.length > 0;
        }
    }

    public Letter with(List<Item> others) {
        return new Letter(kind, from, queue, others);
    }

    public byte[] write() {
        return new Wire()
                .small(FORMAT)
                .small(Arrays.asList(Kind.values()).indexOf(kind))
                .node(from)
                .number(queue)
                .list(
                        items,
                        (out, item) -> item.vitals
                                .write(out)
                                .list(item.keys, Wire::number)
                                .list(item.served, Wire::number)
                                .number(item.ended)
                                .bytes(item.body))
                .done();
    }

    public static Letter read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Versions.require("a letter on events' lives", in.get() & 0xff, FORMAT);
        return new Letter(
                Kind.values()[in.get()],
                Wire.node(in),
                in.getLong(),
                Wire.list(
                        in,
                        item -> new Item(
                                Vitals.read(item),
                                Wire.list(item, ByteBuffer::getLong),
                                Wire.list(item, ByteBuffer::getLong),
                                item.getLong(),
                                Wire.bytes(item))));
    }
}
