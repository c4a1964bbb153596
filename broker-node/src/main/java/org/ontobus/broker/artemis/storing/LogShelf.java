package org.ontobus.broker.artemis.storing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.ontobus.broker.correlating.Transport;

/**
 * Keeps the records of the rules' logs, or of the queries', as durable messages of one queue, so that they share a transaction with events.
 * They are stored as the queue's but held here, where any can be read or deleted at once. One that is off the heap is a
 * large message, whose body is a file. Used by one thread.
 */
public final class LogShelf {
    private static final SimpleString RULE = SimpleString.of("rule");
    private static final SimpleString DEPLOYMENT = SimpleString.of("deployment");
    private static final SimpleString FIRST = SimpleString.of("first");
    private static final SimpleString LAST = SimpleString.of("last");
    private static final SimpleString SIZE = SimpleString.of("size");

    private final StorageManager storage;
    private final Queue queue;
    private final Set<Shelved> committed = new HashSet<>();
    private final List<Shelved> written = new ArrayList<>();
    private final List<Shelved> deleted = new ArrayList<>();

    private static final class Shelved implements Transport.LogRecord {
        final MessageReference reference;
        private final Transport.Span span;
        private final int size;

        Shelved(MessageReference reference, Transport.Span span, int size) {
            this.reference = reference;
            this.span = span;
            this.size = size;
        }

        @Override
        public Transport.Span span() {
            return span;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public boolean isOnHeap() {
            return !reference.getMessage().isLargeMessage();
        }

        @Override
        public byte[] read() {
            return Bodies.read(reference.getMessage());
        }
    }

    public LogShelf(ActiveMQServer server, SimpleString address) throws Exception {
        storage = server.getStorageManager();
        queue = server.locateQueue(address);
        List<Long> ids = new ArrayList<>();
        try (LinkedListIterator<MessageReference> stored = queue.iterator()) {
            stored.forEachRemaining(reference -> ids.add(reference.getMessageID()));
        }
        for (long id : ids) {
            MessageReference reference = queue.removeReferenceWithID(id);
            Message message = reference.getMessage();
            Transport.Span span = new Transport.Span(
                    message.getStringProperty(RULE),
                    message.getLongProperty(DEPLOYMENT),
                    message.getLongProperty(FIRST),
                    message.getLongProperty(LAST));
            committed.add(new Shelved(reference, span, message.getIntProperty(SIZE)));
        }
    }

    public List<Transport.LogRecord> records() {
        return List.copyOf(committed);
    }

    public Transport.LogRecord write(Transport.Span span, byte[] bytes, boolean onHeap, Transaction transaction)
            throws Exception {
        CoreMessage head = Bodies.message(storage, queue.getAddress(), onHeap ? bytes.length : 0);
        head.setDurable(true)
                .putStringProperty(RULE, span.rule())
                .putLongProperty(DEPLOYMENT, span.deployment())
                .putLongProperty(FIRST, span.first())
                .putLongProperty(LAST, span.last())
                .putIntProperty(SIZE, bytes.length);
        if (onHeap) {
            head.getBodyBuffer().writeBytes(bytes);
        }
        Message message = onHeap ? head : Bodies.inFile(storage, head, bytes);
        message.setOwner(queue.getPagingStore());
        Shelved record = new Shelved(MessageReference.Factory.createReference(message, queue), span, bytes.length);
        queue.refUp(record.reference);
        written.add(record);
        PostOfficeImpl.storeDurableReference(storage, message, transaction, queue, false);
        return record;
    }

    public void delete(Transport.LogRecord record, Transaction transaction) throws Exception {
        Shelved shelved = (Shelved) record;
        storage.storeAcknowledgeTransactional(transaction.getID(), queue.getID(), shelved.reference.getMessageID());
        transaction.setContainsPersistent();
        deleted.add(shelved);
    }

    public void afterCommit() {
        committed.addAll(written);
        for (Shelved record : deleted) {
            committed.remove(record);
            queue.postAcknowledge(record.reference, AckReason.NORMAL, false);
        }
        written.clear();
        deleted.clear();
    }

    public void afterRollback() {
        written.forEach(record -> queue.refDown(record.reference));
        written.clear();
        deleted.clear();
    }
}
