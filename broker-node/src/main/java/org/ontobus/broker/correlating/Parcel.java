package org.ontobus.broker.correlating;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.ontobus.correlation.running.Arrival;
import org.ontobus.correlation.running.Moment;
import org.ontobus.ontology.problems.Versions;

/**
 * What the inbox keeps of an event for the rules.
 *
 * <pre>
 * format:1  run:8  elapsed:8  wall:8  foreign:1  book:8  arrival
 * </pre>
 *
 * @param run tells the node's run in which it was queued from all others, whose elapsed times mean nothing now
 * @param queued when it was
 * @param foreign whether another node has read the event
 * @param book the number of the rule book whose rules have read it
 */
record Parcel(long run, Moment queued, boolean foreign, long book, Arrival arrival) {
    private static final byte FORMAT = 1;
    private static final int HEAD_BYTES = 2 + 4 * Long.BYTES;

    static Parcel read(byte[] bytes) {
        ByteBuffer in = opened(bytes);
        return new Parcel(
                in.getLong(),
                new Moment(in.getLong(), in.getLong()),
                in.get() != 0,
                in.getLong(),
                Arrival.read(Arrays.copyOfRange(bytes, HEAD_BYTES, bytes.length)));
    }

    /** Another node's parcel, as if it were queued here and now. */
    static byte[] landed(byte[] bytes, long run, Moment now) {
        return stamp(opened(bytes.clone()), run, now, true).array();
    }

    byte[] toBytes() {
        byte[] rest = arrival.toBytes();
        return stamp(ByteBuffer.allocate(HEAD_BYTES + rest.length).put(FORMAT), run, queued, foreign)
                .putLong(book)
                .put(rest)
                .array();
    }

    private static ByteBuffer opened(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Versions.require("an event that waits for the rules", in.get() & 0xff, FORMAT);
        return in;
    }

    private static ByteBuffer stamp(ByteBuffer out, long run, Moment queued, boolean foreign) {
        return out.putLong(run).putLong(queued.elapsed()).putLong(queued.wall()).put((byte) (foreign ? 1 : 0));
    }
}
