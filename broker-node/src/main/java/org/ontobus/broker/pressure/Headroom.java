package org.ontobus.broker.pressure;

import java.util.concurrent.Semaphore;
import org.ontobus.ontology.problems.Footprint;

/** Has large documents take turns, so that those which are read at once fit the heap together. Safe for any thread. */
public final class Headroom {
    /** All threads together cannot fill the heap with documents up to this size. */
    private static final int SMALL_BYTES = 32 << 10;

    /** The most heap that a byte of a document can take, which is in an empty element. */
    private static final int HEAP_PER_BYTE = Footprint.VALUE / "<a/>".length();

    private final int shares;
    private final Semaphore free;

    /** {@code heapBytes} is for all the documents that are being read. One that may need more is read alone. */
    public Headroom(long heapBytes) {
        shares = (int) Math.max(1, heapBytes / HEAP_PER_BYTE / SMALL_BYTES);
        free = new Semaphore(shares, true);
    }

    /** Waits until there is room for a document of this size, and gives what to hand to {@link #leave}. */
    public int enter(long bytes) {
        int needed = (int) Math.min(shares, bytes / SMALL_BYTES);
        if (needed > 0) {
            free.acquireUninterruptibly(needed);
        }
        return needed;
    }

    public void leave(int taken) {
        if (taken > 0) {
            free.release(taken);
        }
    }
}
