package org.ontobus.broker.artemis.publishing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * The queue of events that may have outrun their type's definition. {@link Releaser} empties it. Other events pass those
 * that the present ontology has refused, and none that it may accept. Safe for any thread.
 *
 * <pre>
 * body   the original, as {@link Outgoing#parked} writes it
 * </pre>
 */
public final class Waiting {
    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(5);

    /** In place of a version, for an event that every ontology has yet to look at. */
    static final String UNTRIED = "";

    private final ActiveMQServer server;
    private final Queue queue;
    private final Outgoing outgoing;
    private final Supplier<Ontology> ontology;

    /** By message, the version of the ontology that last refused it. A message is here from before it is on the queue. */
    private final Map<Long, String> refusers = new ConcurrentHashMap<>();

    /** The same for all that an open transaction has parked. */
    private final Map<Transaction, String> uncommitted = new ConcurrentHashMap<>();

    /** The version that has refused them all, if one has. */
    private volatile String refuserOfAll = UNTRIED;

    public Waiting(ActiveMQServer server, Outgoing outgoing, Supplier<Ontology> ontology) {
        this.server = server;
        this.outgoing = outgoing;
        this.ontology = ontology;
        queue = server.locateQueue(Addresses.WAITING);
        references().forEach(reference -> refusers.put(reference.getMessageID(), UNTRIED));
    }

    /** Whether a refusal is for a name that a later ontology may have. */
    static boolean mayBeEarly(RefusedException refusal) {
        return refusal.code() == Code.UNKNOWN_TYPE || refusal.code() == Code.UNDECLARED;
    }

    public long count() {
        return queue.getMessageCount();
    }

    /** It has none of the publisher's headers, so it keeps its place whatever its priority, delay or time to live. */
    void park(Incoming incoming, String refuser, Transaction transaction) throws Exception {
        byte[] original = outgoing.parked(incoming);
        CoreMessage message = Bodies.message(server.getStorageManager(), Addresses.WAITING, original.length);
        message.setDurable(incoming.message().isDurable());
        message.getBodyBuffer().writeBytes(original);
        long id = message.getMessageID();
        uncommitted.merge(transaction, refuser, (one, other) -> one.equals(other) ? one : UNTRIED);
        transaction.addOperation(new TransactionOperationAbstract() {
            @Override
            public void beforeCommit(Transaction committing) {
                uncommitted.remove(committing);
                add(id, refuser);
            }

            @Override
            public void afterRollback(Transaction rolledBack) {
                uncommitted.remove(rolledBack);
                settle(List.of(id));
            }
        });
        Bodies.route(server, message, queue, transaction);
    }

    /**
     * Holds up an event that has been read, until those that its ontology may accept have left.
     *
     * @return false if it must wait behind them: they take too long, or are in its own transaction
     */
    boolean awaitTurn(@Nullable Transaction transaction) throws InterruptedException {
        String own = transaction == null ? null : uncommitted.get(transaction);
        return (own == null || own.equals(ontology.get().version())) && (isSettled() || awaitSettled());
    }

    /** Oldest first. */
    List<MessageReference> references() {
        List<MessageReference> references = new ArrayList<>();
        synchronized (queue) {
            try (LinkedListIterator<MessageReference> each = queue.iterator()) {
                each.forEachRemaining(references::add);
            }
        }
        return references;
    }

    boolean isRefusedBy(MessageReference reference, String version) {
        return version.equals(refusers.get(reference.getMessageID()));
    }

    void refusedBy(MessageReference reference, String version) {
        add(reference.getMessageID(), version);
    }

    void take(MessageReference reference, Transaction transaction) throws Exception {
        MessageReference taken = Objects.requireNonNull(queue.removeReferenceWithID(reference.getMessageID()));
        taken.handled();
        queue.acknowledge(transaction, taken);
    }

    /** Forgets the messages that are gone, once all that came of them is in its queues. */
    synchronized void settle(List<Long> gone) {
        gone.forEach(refusers::remove);
        String version = ontology.get().version();
        if (!version.equals(refuserOfAll) && refusers.values().stream().allMatch(version::equals)) {
            refuserOfAll = version;
        }
        notifyAll();
    }

    private synchronized void add(long id, String refuser) {
        refuserOfAll = refusers.isEmpty() || refuser.equals(refuserOfAll) ? refuser : UNTRIED;
        refusers.put(id, refuser);
    }

    private boolean isSettled() {
        return refusers.isEmpty() || refuserOfAll.equals(ontology.get().version());
    }

    private synchronized boolean awaitSettled() throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE_NS;
        for (long left = PATIENCE_NS; left > 0 && !isSettled(); left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return isSettled();
    }
}
