package org.ontobus.manet.summary;

import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * An event in a few bytes: its type, and for each of that type's lanes the bucket that its value falls in.
 *
 * @param tag a hash of its type and ontology
 * @param open whether it has further types, which the tag does not tell
 * @param lanes how many it has
 * @param buckets four bits for each lane, the first lowest
 */
public record Digest(int tag, boolean open, int lanes, int buckets) {
    public static final int TAGS = 1 << 11;
    public static final int MAX_LANES = 8;

    /** The buckets below this hold values. */
    public static final int ABSENT = 14;

    /** Values in several buckets, or one that cannot be read, which therefore passes every test. */
    public static final int UNSURE = 15;

    private static final int OPEN = 1 << 4;

    public int bucket(int lane) {
        return lane < lanes ? (buckets >>> (4 * lane)) & 0xF : UNSURE;
    }

    /** Its first two bytes, which are the same for all events of a type. */
    public int head() {
        return tag << 5 | (open ? OPEN : 0) | lanes;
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
        int lanes = head & 0xF;
        if (lanes > MAX_LANES) {
            throw new Garbage("a digest has " + lanes + " lanes");
        }
        int buckets = 0;
        for (int lane = 0; lane < lanes; lane += 2) {
            buckets |= in.u8() << (4 * lane);
        }
        return new Digest(head >>> 5, (head & OPEN) != 0, lanes, buckets);
    }
}
