package org.ontobus.broker.artemis.bounding;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.status.Load;

/** Drops the oldest events of the subscriptions whose policy says so. Artemis' ring queues would leave what is paged. */
public final class Trimmer implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final int BATCH = 500;
    private static final int DEPAGING_MS = 5;

    private final ScheduledExecutorService thread = Threads.single("trimmer");
    private final ActiveMQServer server;
    private final Backlogs backlogs;

    public Trimmer(ActiveMQServer server, Backlogs backlogs) {
        this.server = server;
        this.backlogs = backlogs;
        Threads.repeat(thread, PAUSE, () -> {
            try {
                boolean busy = true;
                while (busy && !thread.isShutdown() && server.isActive()) {
                    busy = false;
                    for (Backlogs.Watched one : backlogs.review()) {
                        busy |= trim(one);
                    }
                }
            } catch (Exception e) {
                throw new IllegalStateException("a backlog could not be trimmed", e);
            }
        });
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    /** Returns whether it has dropped any. What consumers have fetched is out of reach, and is not made up for with newer events. */
    private boolean trim(Backlogs.Watched one) throws Exception {
        Queue queue = one.queue;
        Load load = backlogs.load(queue);
        Limit limit = load.limit();
        if (limit.whenFull() != Limit.WhenFull.DROP_OLDEST
                || load.percent() < 100
                || server.getPagingManager().isRebuildingCounters()) {
            return false;
        }
        Transaction transaction = new TransactionImpl(server.getStorageManager());
        int count = 0;
        try {
            for (; count < BATCH; count++) {
                MessageReference reference = takeFirstIfOver(queue, limit);
                if (reference == null) {
                    break;
                }
                queue.acknowledge(transaction, reference);
            }
        } catch (Exception e) {
            transaction.rollback();
            throw e;
        }
        if (count > 0) {
            transaction.commit();
            backlogs.countDrops(one, count);
            server.getStorageManager().waitOnOperations();
        }
        if (load.paging() && count < BATCH && isOver(queue, limit)) {
            // It brings the next ones in from the pages.
            queue.forceDelivery();
            Thread.sleep(DEPAGING_MS);
        }
        return count > 0;
    }

    private static @Nullable MessageReference takeFirstIfOver(Queue queue, Limit limit) throws Exception {
        synchronized (queue) {
            MessageReference first = isOver(queue, limit) ? queue.peekFirstMessage() : null;
            MessageReference taken = first == null ? null : queue.removeReferenceWithID(first.getMessageID());
            if (taken != null) {
                taken.handled();
            }
            return taken;
        }
    }

    /** An acknowledgement lowers the two figures one after the other, so the order of reading them must err toward keeping. */
    private static boolean isOver(Queue queue, Limit limit) {
        long fetched = queue.getDeliveringCount();
        long fetchedBytes = queue.getDeliveringSize();
        return (limit.events() > 0 && queue.getMessageCount() - fetched > limit.events())
                || queue.getPersistentSize() - fetchedBytes > limit.bytes();
    }
}
