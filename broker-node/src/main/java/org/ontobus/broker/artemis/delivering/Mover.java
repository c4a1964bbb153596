package org.ontobus.broker.artemis.delivering;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Gate;
import org.ontobus.broker.artemis.clustering.Link;
import org.ontobus.broker.artemis.clustering.Links;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.routing.Readiness;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.sharing.Part;

/**
 * Moves backlogs that would never be taken where they are: that of a subscription whose consumers are on other nodes, and
 * that of a link which will not come. Artemis' own redistribution finds no way for an event that was published to another
 * address than the subscription's, or that has a group.
 */
public final class Mover implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int BATCH = 200;
    private static final int BATCH_BYTES = 4 << 20;

    public final LongAdder moved = new LongAdder();

    private final ActiveMQServer server;
    private final Landing landing;
    private final Links links;
    private final Roll roll;
    private final Gate gate;
    private final ScheduledExecutorService thread = Threads.single("mover");
    private int turn;

    private interface Move {
        void make(Message message, Transaction transaction) throws Exception;
    }

    public Mover(ActiveMQServer server, Landing landing, Links links, Roll roll, Gate gate) {
        this.gate = gate;
        this.server = server;
        this.landing = landing;
        this.links = links;
        this.roll = roll;
    }

    public void start() {
        Threads.repeat(thread, PAUSE, () -> {
            try {
                boolean busy = true;
                while (busy && !thread.isShutdown()) {
                    busy = followConsumers() + clearLinks() > 0;
                }
            } catch (Exception e) {
                throw new IllegalStateException("a backlog could not be moved", e);
            }
        });
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private int followConsumers() throws Exception {
        Interests<Target> interests = landing.interests();
        int count = 0;
        for (long key : interests.heardElsewhere()) {
            if (landing.subscriptions().queueOf(key) instanceof Target.Bound bound) {
                List<Part> parts = interests.parts(key).stream()
                        .filter(part -> part.readiness() == Readiness.LISTENING
                                && gate.before(new Target.Remote(part), true) == null)
                        .toList();
                count += parts.isEmpty()
                        ? 0
                        : drain(bound.queue().getQueue(), (message, transaction) -> {
                            Part part = parts.get(Math.floorMod(turn++, parts.size()));
                            landing.shipping()
                                    .ship(List.of(Piece.forPart(part, Outgoing.packed(message))), message, transaction);
                        });
            }
        }
        moved.add(count);
        return count;
    }

    private int clearLinks() throws Exception {
        int count = 0;
        for (Map.Entry<UUID, Link> each : links.all().entrySet()) {
            UUID node = each.getKey();
            Link link = each.getValue();
            if (roll.isRetired(node) || !roll.way(node).equals(node)) {
                count += drain(link.queue(), (message, transaction) -> {
                    if (Link.isSignal(message)) {
                        link.dropSignal(transaction);
                    } else {
                        landing.take(message, transaction);
                    }
                });
                if (roll.isRetired(node)) {
                    links.removeIfEmpty(node);
                }
            }
        }
        return count;
    }

    /** Takes a batch from the head of a queue that has no consumers, in one transaction with what becomes of it. */
    private int drain(Queue queue, Move move) throws Exception {
        if (queue.getConsumerCount() > 0 || queue.getMessageCount() == 0) {
            return 0;
        }
        Transaction transaction = new TransactionImpl(server.getStorageManager());
        int count = 0;
        try {
            for (long bytes = 0; count < BATCH && bytes < BATCH_BYTES; count++) {
                MessageReference reference = takeFirst(queue);
                if (reference == null) {
                    break;
                }
                queue.acknowledge(transaction, reference);
                bytes += reference.getPersistentSize();
                move.make(reference.getMessage(), transaction);
            }
        } catch (Exception e) {
            transaction.rollback();
            throw e;
        }
        transaction.commit();
        server.getStorageManager().waitOnOperations();
        // It brings the next messages to the head, also from the pages.
        queue.forceDelivery();
        return count;
    }

    private static @Nullable MessageReference takeFirst(Queue queue) throws Exception {
        synchronized (queue) {
            MessageReference first = queue.getConsumerCount() > 0 ? null : queue.peekFirstMessage();
            MessageReference taken = first == null ? null : queue.removeReferenceWithID(first.getMessageID());
            if (taken != null) {
                taken.handled();
            }
            return taken;
        }
    }
}
