package org.ontobus.broker.artemis.paging;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.persistence.impl.journal.OperationContextImpl;

/**
 * A session's writes that are under way. Artemis takes them for done by their number, which is right for the journal
 * alone. Pages are written apart from it, so for a sender that does not wait, a later send's write would get an earlier
 * one confirmed. While a page is among them, this counts none until all are done. Safe for any thread.
 */
public final class Writes extends OperationContextImpl {
    /** For how long a sender may add to writes that are held back, before it waits for them. */
    private static final long GATHERING_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(10);

    private volatile boolean promised;
    private volatile boolean paging;
    private volatile long lastPaged;
    private volatile long heldSinceNs;
    private int held;

    Writes(Executor executor) {
        super(executor);
    }

    /** The present thread is about to page a message. */
    static void notePage() {
        if (getContext() instanceof Writes writes) {
            if (!writes.isMixed()) {
                writes.heldSinceNs = System.nanoTime();
            }
            writes.paging = true;
        }
    }

    /** From now on, what waits for these writes relies on their being stored, though more may begin meanwhile. */
    public void promise() {
        promised = true;
    }

    /** Before a send, since writes that never pause would never all be done. */
    public void makeRoom() throws InterruptedException {
        if (promised && lastPaged > 0) {
            awaitHeld();
        }
    }

    /** After a message has been offered to a page store. */
    void routed() {
        if (paging) {
            lastPaged = getStoreLineUpField();
            paging = false;
        }
    }

    @Override
    public synchronized void done() {
        held++;
        if (!promised || !isMixed() || getStored() + held == getStoreLineUpField()) {
            for (; held > 0; held--) {
                super.done();
            }
            notifyAll();
        }
    }

    @Override
    public synchronized void reset() {
        super.reset();
        held = 0;
        lastPaged = 0;
    }

    private synchronized boolean isMixed() {
        return paging || getStored() < lastPaged;
    }

    private synchronized void awaitHeld() throws InterruptedException {
        long began = System.nanoTime();
        if (began - heldSinceNs > GATHERING_NS) {
            for (long left = PATIENCE_NS;
                    left > 0 && getStored() < lastPaged;
                    left = began + PATIENCE_NS - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        }
    }
}
