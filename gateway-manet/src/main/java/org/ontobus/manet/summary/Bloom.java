package org.ontobus.manet.summary;

import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * A partitioned Bloom filter over the digests of one type, with sixteen bits for each lane. A lane's hash function is
 * its bucket, which for numbers keeps their order, so a range sets a run of bits. One filter for all lanes would forget
 * which lane a bit is of, and could not tell covering by a look at the bits.
 *
 * @param low the buckets that it admits on lanes 0 to 3
 * @param high those on lanes 4 to 7
 */
public record Bloom(int tag, long low, long high) {
    /** All the buckets of one lane. */
    public static final int ANY = (1 << Digest.UNSURE) - 1;

    private static final long FOUR_LANES = ANY * 0x0001_0001_0001_0001L;

    /** Admits every event of the type. */
    public static Bloom of(int tag) {
        return new Bloom(tag, FOUR_LANES, FOUR_LANES);
    }

    /** This, with no other buckets than these on the lane. */
    public Bloom narrowed(int lane, int buckets) {
        long kept = ~((long) (ANY & ~buckets) << (16 * (lane % 4)));
        return lane < 4 ? new Bloom(tag, low & kept, high) : new Bloom(tag, low, high & kept);
    }

    boolean admits(Digest digest) {
        boolean admits = digest.tag() == tag;
        for (int lane = 0; admits && lane < digest.lanes(); lane++) {
            int bucket = digest.bucket(lane);
            admits = bucket == Digest.UNSURE || (lane(lane) >> bucket & 1) != 0;
        }
        return admits;
    }

    boolean covers(Bloom other) {
        return tag == other.tag && (other.low & ~low) == 0 && (other.high & ~high) == 0;
    }

    Bloom or(Bloom other) {
        return new Bloom(tag, low | other.low, high | other.high);
    }

    Bloom and(Bloom other) {
        return new Bloom(tag, low & other.low, high & other.high);
    }

    /** The share of all digests that one filter in place of these two would admit, and neither of them does. */
    double waste(Bloom other) {
        return or(other).share() - share() - other.share() + and(other).share();
    }

    void write(Packer out) {
        int narrowed = 0;
        Packer lanes = new Packer();
        for (int lane = 0; lane < Digest.MAX_LANES; lane++) {
            if (lane(lane) != ANY) {
                narrowed |= 1 << lane;
                lanes.u16(lane(lane));
            }
        }
        out.u16(tag).u8(narrowed).raw(lanes.toBytes());
    }

    static Bloom read(Unpacker in) {
        Bloom bloom = of(in.u16());
        int narrowed = in.u8();
        for (int lane = 0; lane < Digest.MAX_LANES; lane++) {
            bloom = (narrowed >> lane & 1) == 0 ? bloom : bloom.narrowed(lane, in.u16());
        }
        return bloom;
    }

    private int lane(int lane) {
        return (int) ((lane < 4 ? low : high) >>> (16 * (lane % 4))) & ANY;
    }

    /** Exact, as all its factors are sixteenths. The sixteenth bucket is {@link Digest#UNSURE}. */
    private double share() {
        double share = 1;
        for (int lane = 0; lane < Digest.MAX_LANES; lane++) {
            share *= (Integer.bitCount(lane(lane)) + 1) / 16.0;
        }
        return share;
    }
}
