package org.ontobus.broker.artemis.bounding;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerQueuePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Disk;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.storage.LimitStore;
import org.ontobus.ontology.problems.Code;

/** The subscriptions' queues beside their limits. It keeps nothing for a queue that has the usual limit and is far from it. Safe for any thread. */
public final class Backlogs implements ActiveMQServerQueuePlugin {
    final LongAdder dropped = new LongAdder();

    private final Bounds bounds;
    private final Limit usual;
    private final Disk disk;
    private final String node;
    private final LimitStore store;
    private final Map<SimpleString, Watched> watched = new ConcurrentHashMap<>();

    /** A queue that has a limit of its own, or a long backlog. */
    static final class Watched {
        final Target target;
        final Queue queue;
        private final LongAdder dropped = new LongAdder();
        private volatile Limit own = Limit.USUAL;

        Watched(Target target, Queue queue) {
            this.target = target;
            this.queue = queue;
        }
    }

    Backlogs(Bounds bounds, Disk disk, String node, LimitStore store) {
        this.bounds = bounds;
        this.usual = Limit.USUAL.orBytes(bounds.subscription());
        this.disk = disk;
        this.node = node;
        this.store = store;
    }

    /** Whether a queue takes one more event, or misses it by its policy. {@code bytes} is its backlog. */
    public boolean takes(Target target, Queue queue, long bytes, @Nullable Transaction transaction) {
        Watched found = find(queue);
        if (found == null) {
            notice(target, queue, bytes);
            return true;
        }
        if (found.own.whenFull() != Limit.WhenFull.DROP_NEWEST || percent(queue, found) < 100) {
            return true;
        }
        if (transaction == null) {
            countDrops(found, 1);
        } else {
            transaction.addOperation(new TransactionOperationAbstract() {
                @Override
                public void afterCommit(Transaction committed) {
                    countDrops(found, 1);
                }
            });
        }
        return false;
    }

    /** Starts watching a queue, if its backlog is long. */
    void notice(Target target, Queue queue, long bytes) {
        if (isLong(bytes)) {
            watched.computeIfAbsent(queue.getName(), unused -> new Watched(target, queue));
        }
    }

    /** Why a send that needs this queue is refused, if it is. */
    @Nullable
    Obstacle obstacle(Queue queue) {
        Watched found = find(queue);
        if (found == null) {
            return null;
        }
        if (found.own.whenFull() == Limit.WhenFull.REFUSE && percent(queue, found) >= 100) {
            return new Obstacle(
                    Code.SUBSCRIPTION_FULL,
                    describe(found) + " is full, at " + limit(found).inWords());
        }
        // Even what is not persistent would be paged.
        return queue.getPersistentSize() >= bounds.pageAfter() ? disk.obstacle() : null;
    }

    public Load load(Queue queue) {
        Watched found = find(queue);
        return new Load(
                queue.getPersistentSize(),
                limit(found),
                percent(queue, found),
                queue.getPageSubscription().isStorePaging(),
                found == null ? 0 : found.dropped.sum());
    }

    String describe(Watched one) {
        return (one.target instanceof Target.Reply ? "the Hermes subscriber's queue " : "the subscription ")
                + one.queue.getName() + " on the node " + node;
    }

    /** Those that still need watching. */
    Collection<Watched> review() {
        for (SimpleString name : watched.keySet()) {
            watched.computeIfPresent(
                    name,
                    (unused, one) -> one.own.equals(Limit.USUAL)
                                    && one.dropped.sum() == 0
                                    && !isLong(one.queue.getPersistentSize())
                            ? null
                            : one);
        }
        return watched.values();
    }

    /** Takes a limit that is stored already, or need not be. */
    public void restore(Target target, Queue queue, Limit limit) {
        watched.compute(queue.getName(), (unused, last) -> {
            Watched one = last == null ? new Watched(target, queue) : last;
            one.own = limit;
            return one;
        });
    }

    public synchronized void set(Target target, Queue queue, Limit limit) {
        if (queue.isDurable() && !limit.equals(Limit.USUAL)) {
            store.save(queue.getName().toString(), limit);
        } else {
            unstore(queue);
        }
        restore(target, queue, limit);
    }

    void countDrops(Watched one, long count) {
        one.dropped.add(count);
        dropped.add(count);
    }

    /** Before, so that no crash can leave a limit for a later subscription of the same name. */
    @Override
    public synchronized void beforeDestroyQueue(
            Queue queue,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean autoDeleteAddress) {
        unstore(queue);
    }

    @Override
    public void afterDestroyQueue(
            Queue queue,
            SimpleString address,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean autoDeleteAddress) {
        watched.computeIfPresent(queue.getName(), (unused, one) -> one.queue.equals(queue) ? null : one);
    }

    private void unstore(Queue queue) {
        Watched found = find(queue);
        if (found != null && queue.isDurable() && !found.own.equals(Limit.USUAL)) {
            store.delete(queue.getName().toString());
        }
    }

    private @Nullable Watched find(Queue queue) {
        Watched found = watched.isEmpty() ? null : watched.get(queue.getName());
        if (found != null && found.queue.getID().longValue() != queue.getID().longValue()) {
            // Of two queues with one name, the later has the higher id.
            if (found.queue.getID() < queue.getID()) {
                watched.remove(queue.getName(), found);
            }
            return null;
        }
        return found;
    }

    private boolean isLong(long bytes) {
        return bytes >= bounds.pageAfter() || bytes >= bounds.subscription() / 2;
    }

    private Limit limit(@Nullable Watched one) {
        return one == null ? usual : one.own.orBytes(bounds.subscription());
    }

    private int percent(Queue queue, @Nullable Watched one) {
        return limit(one).percent(queue.getMessageCount(), queue.getPersistentSize());
    }
}
