package org.ontobus.manet.coding.entropy;

import java.util.Arrays;

/** The tape that makes bytes. */
public final class WritingTape extends Tape {
    private byte[] bytes = new byte[64];
    private int size;
    private long low;

    @Override
    public boolean isReading() {
        return false;
    }

    /** One more byte always falls within the range, which is never narrower than a byte's worth. */
    public byte[] finish() {
        advance(-low & (LAST_BYTE - 1));
        shift();
        return Arrays.copyOf(bytes, size);
    }

    @Override
    int find(int total) {
        throw new IllegalStateException("a tape that writes was asked to read");
    }

    @Override
    void narrow(int from, int parts, int total) {
        if (from < 0 || from + parts > total) {
            throw new IllegalStateException("there is no part " + from + " of " + total);
        }
        long step = range / total;
        advance(step * from);
        for (range = step * parts; range < LAST_BYTE; range <<= 8) {
            shift();
        }
    }

    private void advance(long distance) {
        low += distance;
        if (low >= WINDOW) {
            low -= WINDOW;
            int at = size - 1;
            while (++bytes[at] == 0) {
                at--;
            }
        }
    }

    private void shift() {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        bytes[size++] = (byte) (low / LAST_BYTE);
        low = (low << 8) & (WINDOW - 1);
    }
}
