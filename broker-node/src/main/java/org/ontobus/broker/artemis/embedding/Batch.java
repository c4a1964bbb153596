package org.ontobus.broker.artemis.embedding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.storing.LifeShelf;

/** The transactions of one of the node's own threads, one after another, with the records that each makes needless. */
public final class Batch {
    private final StorageManager storage;
    private final LifeShelf shelf;
    private final List<Long> needless = new ArrayList<>();
    private final Deque<Runnable> undoing = new ArrayDeque<>();
    private @Nullable Transaction transaction;

    public Batch(EventServer server) {
        storage = server.getStorageManager();
        shelf = server.shelf;
    }

    /** Before its thread's first. The sessions that wait for that thread may hold all of Artemis' own. */
    public void settleIn() {
        storage.setContext(storage.newSingleThreadContext());
    }

    public Transaction transaction() {
        if (transaction == null) {
            transaction = new TransactionImpl(storage);
        }
        return transaction;
    }

    /** After the commit, which may be what stores the record. */
    public void delete(long record) {
        needless.add(record);
    }

    /** Takes back a change in memory if the batch is abandoned, or its next try would take the work for done. */
    public void unlessCommitted(Runnable undo) {
        undoing.push(undo);
    }

    /** Returns whether there was anything to commit. */
    public boolean commit() throws Exception {
        Transaction open = transaction;
        if (open != null) {
            open.commit();
            transaction = null;
        }
        undoing.clear();
        if (open != null) {
            storage.waitOnOperations();
        }
        needless.forEach(shelf::delete);
        needless.clear();
        return open != null;
    }

    /** Hands over the open transaction, to be rolled back. */
    public Transaction abandon() {
        Transaction open = transaction();
        transaction = null;
        while (!undoing.isEmpty()) {
            undoing.pop().run();
        }
        needless.clear();
        return open;
    }
}
