package org.ontobus.manet.coding.entropy;

import org.ontobus.manet.wire.Garbage;

/** The tape that reads what a {@link WritingTape} made. */
public final class ReadingTape extends Tape {
    /** The window holds six bytes, of which only the first need exist. */
    private static final int AHEAD = 5;

    private final byte[] bytes;
    private int at;
    private long offset;

    public ReadingTape(byte[] bytes) {
        this.bytes = bytes;
        for (int i = 0; i <= AHEAD; i++) {
            shift();
        }
    }

    @Override
    public boolean isReading() {
        return true;
    }

    /** Checks that the bytes end just as a writer would have ended them. */
    public void finish() {
        if (at - AHEAD != bytes.length || offset >= LAST_BYTE) {
            throw new Garbage("it goes on after its end");
        }
    }

    @Override
    void expect(long length) {
        if (length > bytes.length) {
            throw new Garbage("it ends too soon");
        }
    }

    @Override
    int find(int total) {
        long part = offset / (range / total);
        if (part >= total) {
            throw new Garbage("it makes a choice that there is not");
        }
        return (int) part;
    }

    @Override
    void narrow(int from, int parts, int total) {
        long step = range / total;
        offset -= step * from;
        for (range = step * parts; range < LAST_BYTE; range <<= 8) {
            shift();
        }
    }

    private void shift() {
        if (at - AHEAD >= bytes.length) {
            throw new Garbage("it ends too soon");
        }
        offset = offset << 8 | (at < bytes.length ? bytes[at] & 0xff : 0);
        at++;
    }
}
