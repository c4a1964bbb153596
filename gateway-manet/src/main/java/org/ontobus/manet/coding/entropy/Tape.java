package org.ontobus.manet.coding.entropy;

import java.util.List;
import org.ontobus.manet.wire.Garbage;

/**
 * A range coder, in either direction. Every method that takes one serves both: when writing it codes the value that it
 * is given, when reading it ignores that, and either way it returns the value. So the two cannot drift apart.
 *
 * <p>Both directions spend the same budget, and so nothing is written that could not be read.
 */
public abstract class Tape {
    /** Roughly the bytes of memory that one envelope may take. */
    public static final int BUDGET = 16 << 20;

    static final long WINDOW = 1L << 48;
    static final long LAST_BYTE = WINDOW >> 8;

    private static final int WIDEST = 1 << 24;

    long range = WINDOW;
    private long spent;
    private boolean exhausted;

    Tape() {}

    public abstract boolean isReading();

    /** Where the coded point lies among so many equal parts, if it is being read. */
    abstract int find(int total);

    /** Fails at once if so many more bytes cannot be read. */
    void expect(long length) {}

    /** Narrows the range to some of those parts. */
    abstract void narrow(int from, int size, int total);

    /** One of so many numbers from 0, all equally likely. */
    public long among(long count, long value) {
        if (count <= 0) {
            throw new Garbage("it chooses among nothing");
        } else if (count > WIDEST) {
            long coded = among((count - 1) / WIDEST + 1, value / WIDEST) * WIDEST + among(WIDEST, value % WIDEST);
            if (coded < 0 || coded >= count) {
                throw new Garbage("a number is too large");
            }
            return coded;
        }
        int part = isReading() ? find((int) count) : (int) value;
        narrow(part, 1, (int) count);
        return part;
    }

    public <T> T oneOf(List<T> items, int index) {
        return items.get((int) among(items.size(), index));
    }

    /** The lowest bits of a value. */
    public long bits(int count, long value) {
        return count > 48
                ? bits(count - 48, value >>> 48) << 48 | bits(48, value)
                : among(1L << count, value & ((1L << count) - 1));
    }

    /** A flag with fixed odds: it is true in {@code share} of {@code total} cases. */
    public boolean flag(int share, int total, boolean value) {
        boolean coded = isReading() ? find(total) < share : value;
        narrow(coded ? 0 : share, coded ? share : total - share, total);
        return coded;
    }

    /** A flag that is as likely true as false. */
    public boolean flag(boolean value) {
        return flag(1, 2, value);
    }

    public byte[] bytes(long length, byte[] value) {
        spend(length);
        expect(length);
        byte[] coded = isReading() ? new byte[(int) length] : value;
        for (int i = 0; i < coded.length; i++) {
            coded[i] = (byte) among(256, coded[i] & 0xff);
        }
        return coded;
    }

    public void spend(long amount) {
        if (amount < 0 || amount > BUDGET - spent) {
            exhausted = true;
            throw new Garbage("it would take more than " + (BUDGET >> 20) + " MiB of memory");
        }
        spent += amount;
    }

    public boolean isExhausted() {
        return exhausted;
    }

    public long spent() {
        return spent;
    }
}
