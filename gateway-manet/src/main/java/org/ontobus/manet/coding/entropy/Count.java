package org.ontobus.manet.coding.entropy;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ontobus.manet.wire.Garbage;

/** A number from 0 that recurs in one envelope: a {@link Choice} of how many bits it has, then those after the first. */
public final class Count {
    private static final int[] SMALL = lengths(length -> 1 + (256 >> Math.min(length, 9)) + (length < 13 ? 3 : 0));
    private static final int[] WIDE = lengths(length -> length < 8 ? 32 : length < 16 ? 16 : length < 32 ? 4 : 1);

    private final Choice length;

    private Count(int[] weights) {
        length = new Choice(weights);
    }

    /** One that is most often 0 or 1. */
    public static Count small() {
        return new Count(SMALL);
    }

    public static Count wide() {
        return new Count(WIDE);
    }

    public long code(Tape tape, long value) {
        int bits = length.code(tape, Long.SIZE - Long.numberOfLeadingZeros(value));
        return bits < 2 ? bits : 1L << (bits - 1) | tape.bits(bits - 1, value);
    }

    public int upTo(Tape tape, int most, int value) {
        long coded = code(tape, value);
        if (coded < 0 || coded > most) {
            throw new Garbage("a count is above " + most);
        }
        return (int) coded;
    }

    public long signed(Tape tape, long value) {
        long coded = code(tape, (value << 1) ^ (value >> 63));
        return (coded >>> 1) ^ -(coded & 1);
    }

    private static int[] lengths(IntUnaryOperator weight) {
        return IntStream.rangeClosed(0, Long.SIZE).map(weight).toArray();
    }
}
