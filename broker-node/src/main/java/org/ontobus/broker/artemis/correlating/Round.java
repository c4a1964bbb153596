package org.ontobus.broker.artemis.correlating;

import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.artemis.storing.LogShelf;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.correlating.Transport;

/** What the rules or the queries take from their inbox, log and publish in one transaction. It serves again after each end. */
final class Round {
    private final StorageManager storage;
    private final Inbox inbox;
    private final LogShelf shelf;
    private @Nullable Transaction transaction;

    Round(StorageManager storage, Inbox inbox, LogShelf shelf) {
        this.storage = storage;
        this.inbox = inbox;
        this.shelf = shelf;
    }

    Transaction transaction() {
        if (transaction == null) {
            transaction = new TransactionImpl(storage);
        }
        return transaction;
    }

    /** Takes the first mail out of the inbox. */
    void acknowledge() {
        Storing.run(() -> inbox.acknowledge(transaction()));
    }

    Transport.LogRecord write(Transport.Span span, byte[] bytes, boolean onHeap) {
        return Storing.call(() -> shelf.write(span, bytes, onHeap, transaction()));
    }

    void delete(Transport.LogRecord record) {
        Storing.run(() -> shelf.delete(record, transaction()));
    }

    /** Returns once all is stored. */
    void commit() {
        Transaction open = transaction;
        if (open != null) {
            Storing.run(() -> {
                open.commit();
                storage.waitOnOperations();
            });
            transaction = null;
            shelf.afterCommit();
        }
    }

    void abort() {
        Transaction open = transaction;
        transaction = null;
        if (open != null) {
            try {
                Storing.run(() -> inbox.rollBack(open));
            } finally {
                shelf.afterRollback();
            }
        }
    }
}
