package org.ontobus.manet.summary;

import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * An event in a few bytes: its type, and for each of that type's lanes the bucket that its value falls in.
 *
 * @param tag a hash of its type and ontology
 * @param open whether it has further types, which the tag does not tell
 * @param lanes how many it has
 * @param buckets four bits for each lane, the first lowest
 * @param ending whether it supersedes or cancels another. It then has at most {@link #MAX_ENDING_LANES} lanes.
 */
public record Digest(int tag, boolean open, int lanes, int buckets, boolean ending) {
    public static final int TAGS = 1 << 11;
    public static final int MAX_LANES = 8;

    /** The buckets below this hold values. */
    public static final int ABSENT = 14;

    /** Values in several buckets, or one that cannot be read, which therefore passes every test. */
    public static final int UNSURE = 15;

    private static final int OPEN = 1 << 4;

    /** The counts of lanes that no other digest has are those of one that is ending. */
    private static final int ENDING = MAX_LANES + 1;

    private static final int MAX_ENDING_LANES = 0xF - ENDING;

    public Digest(int tag, boolean open, int lanes, int buckets) {
        this(tag, open, lanes, buckets, false);
    }

    public Digest asEnding() {
        int kept = Math.min(lanes, MAX_ENDING_LANES);
        return new Digest(tag, open, kept, buckets & ((1 << (4 * kept)) - 1), true);
    }

    public int bucket(int lane) {
        return lane < lanes ? (buckets >>> (4 * lane)) & 0xF : UNSURE;
    }

    /** Its first two bytes, which are the same for all events of a type. */
    public int head() {
        return tag << 5 | (open ? OPEN : 0) | (ending ? ENDING + lanes : lanes);
    }

    public void write(Packer out) {
        writeBuckets(out.u16(head()));
    }

    public void writeBuckets(Packer out) {
        for (int lane = 0; lane < lanes; lane += 2) {
            out.u8(buckets >>> (4 * lane));
        }
    }

    /** Reads the buckets that go with this head. */
    public static Digest read(int head, Unpacker in) {
        boolean ending = (head & 0xF) >= ENDING;
        int lanes = (head & 0xF) - (ending ? ENDING : 0);
        int buckets = 0;
        for (int lane = 0; lane < lanes; lane += 2) {
            buckets |= in.u8() << (4 * lane);
        }
        return new Digest(head >>> 5, (head & OPEN) != 0, lanes, buckets, ending);
    }
}
