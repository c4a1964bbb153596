package org.ontobus.broker.artemis.paging;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.activemq.artemis.api.core.ActiveMQShutdownException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.io.IOCriticalErrorListener;
import org.apache.activemq.artemis.core.io.SequentialFile;
import org.apache.activemq.artemis.core.journal.JournalLoadInformation;
import org.apache.activemq.artemis.core.journal.PreparedTransactionInfo;
import org.apache.activemq.artemis.core.journal.RecordInfo;
import org.apache.activemq.artemis.core.journal.TransactionFailureCallback;
import org.apache.activemq.artemis.core.journal.impl.JournalImpl;
import org.apache.activemq.artemis.core.paging.PageTransactionInfo;
import org.apache.activemq.artemis.core.paging.PagingStore;
import org.apache.activemq.artemis.core.persistence.OperationContext;
import org.apache.activemq.artemis.core.persistence.config.PersistedKeyValuePair;
import org.apache.activemq.artemis.core.persistence.impl.journal.JournalStorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.OperationContextImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.RouteContextList;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.collections.SparseArrayLinkedList;
import org.jspecify.annotations.Nullable;

/** Artemis' storage, with the things changed that no plugin can reach. Safe for any thread. */
public final class Storage extends JournalStorageManager {
    private final byte ownType;
    private final Map<Long, List<RecordInfo>> prepared = new ConcurrentHashMap<>();

    /** {@code ownType} is that of the records in the message journal that are not Artemis'. */
    public Storage(ActiveMQServer server, IOCriticalErrorListener failures, byte ownType) {
        super(
                server.getConfiguration(),
                server.getCriticalAnalyzer(),
                server.getExecutorFactory(),
                server.getScheduledPool(),
                server.getIOExecutorFactory(),
                failures);
        this.ownType = ownType;
    }

    /** STOMP asks for its sessions' contexts here, where the other protocols ask the server. */
    @Override
    public OperationContext newContext(Executor executor) {
        return new Writes(executor);
    }

    @Override
    public OperationContext getContext() {
        OperationContext context = OperationContextImpl.getContext();
        if (context == null) {
            context = newContext(executorFactory.getExecutor());
            setContext(context);
        }
        return context;
    }

    @Override
    public boolean addToPage(PagingStore store, Message message, Transaction transaction, RouteContextList queues)
            throws Exception {
        try {
            boolean paged = super.addToPage(store, message, transaction, queues);
            if (!paged && !store.isStarted() && store.isStorePaging()) {
                // Pages stop before the journal does, where the message would be ahead of them at the next start.
                throw new ActiveMQShutdownException("the node is stopping");
            } else if (paged && transaction != null) {
                countAll(store.getPagingManager().getTransaction(transaction.getID()), queues);
            }
            return paged;
        } finally {
            if (OperationContextImpl.getContext() instanceof Writes writes) {
                writes.routed();
            }
        }
    }

    /** Artemis would delete a body that is not persistent at the next start, and then deliver its message from a page without it. */
    @Override
    public SequentialFile createFileForLargeMessage(long id, boolean durable) {
        return super.createFileForLargeMessage(id, true);
    }

    /** Returns once it is on disk. Artemis waits for that only if the key is new. */
    @Override
    public void storeKeyValuePair(PersistedKeyValuePair pair) throws Exception {
        // The thread's own context may be waiting for other nodes, and its executor for this thread.
        OperationContext theirs = OperationContextImpl.getContext();
        OperationContext own = new OperationContextImpl(Runnable::run);
        setContext(own);
        try {
            super.storeKeyValuePair(pair);
            own.waitCompletion();
        } finally {
            setContext(theirs);
        }
    }

    /** Hands over our own records in an XA transaction that was prepared before the start. */
    public List<RecordInfo> takePrepared(Transaction transaction) {
        return Objects.requireNonNullElse(prepared.remove(transaction.getID()), List.of());
    }

    /** The usual one, but for its loading. Artemis would pass over a prepared transaction's records of a type that it does not know. */
    @Override
    protected org.apache.activemq.artemis.core.journal.Journal createMessageJournal(
            Configuration settings, IOCriticalErrorListener failures, int fileBytes) {
        return new JournalImpl(
                ioExecutorFactory,
                fileBytes,
                settings.getJournalMinFiles(),
                settings.getJournalPoolFiles(),
                settings.getJournalCompactMinFiles(),
                settings.getJournalCompactPercentage(),
                settings.getJournalFileOpenTimeout(),
                journalFF,
                ACTIVEMQ_DATA,
                "amq",
                journalFF.getMaxIO(),
                0,
                failures,
                settings.getJournalMaxAtticFiles()) {
            @Override
            public synchronized JournalLoadInformation load(
                    SparseArrayLinkedList<RecordInfo> committed,
                    List<PreparedTransactionInfo> transactions,
                    TransactionFailureCallback failed,
                    boolean mend)
                    throws Exception {
                LiveRecords records = new LiveRecords(committed, transactions, failed);
                JournalLoadInformation loaded = load(records);
                records.sweep();
                transactions.forEach(Storage.this::setAside);
                return loaded;
            }
        };
    }

    /**
     * Artemis stores how many paged messages a transaction has for durable queues, but takes off the acknowledgements of all
     * queues. At the next start it would find none left, and skip what a durable queue is still owed.
     */
    private static void countAll(@Nullable PageTransactionInfo transaction, RouteContextList queues) {
        if (transaction != null) {
            transaction.increment(queues.getNumberOfNonDurableQueues(), -queues.getNumberOfNonDurableQueues());
        }
    }

    private void setAside(PreparedTransactionInfo transaction) {
        Predicate<RecordInfo> ours = record -> record.userRecordType == ownType;
        prepared.put(
                transaction.getId(),
                transaction.getRecords().stream().filter(ours).toList());
        transaction.getRecords().removeIf(ours);
    }
}
