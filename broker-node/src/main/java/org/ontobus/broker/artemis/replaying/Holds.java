package org.ontobus.broker.artemis.replaying;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.storing.LifeShelf;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.lifecycle.Wire;
import org.ontobus.broker.routing.Member;

/**
 * This node's subscriptions whose live events are held back, so that their replays come first. A hold waits until every reachable
 * node has completed its replay, and ends when all that was held has been let go. Holds are made on any thread, and then used by the sorter's.
 */
final class Holds {
    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(60);

    private final LifeShelf shelf;
    private final Roll roll;
    private final Map<Long, Hold> byQueue = new ConcurrentHashMap<>();

    /** Stored, for a durable subscription, as its queue, {@code since}, {@code waiting} and {@code complete}. */
    static final class Hold {
        final long queue;

        /** Endings with lower records came before the subscription. */
        final long since;

        final Set<UUID> complete = new HashSet<>();

        /** Two gateways may have made one event of a mesh active on two nodes. */
        final Set<String> fromMeshes = new HashSet<>();

        boolean waiting = true;

        /** How many letters are held. Those from before a restart are not counted, and one of the kind TAIL follows them. */
        int held;

        boolean counted = true;
        long heardNs = System.nanoTime();
        private long record;

        private Hold(long queue, long since) {
            this.queue = queue;
            this.since = since;
        }

        boolean isEmpty() {
            return counted && held <= 0;
        }
    }

    Holds(LifeShelf shelf, Roll roll) {
        this.shelf = shelf;
        this.roll = roll;
        shelf.load(LifeShelf.Kind.HOLD, (record, in) -> {
            Hold hold = new Hold(in.getLong(), in.getLong());
            hold.waiting = in.get() != 0;
            hold.complete.addAll(Wire.list(in, Wire::node));
            hold.counted = false;
            hold.record = record;
            Hold earlier = byQueue.put(hold.queue, hold);
            if (earlier != null) {
                shelf.delete(earlier.record);
            }
        });
    }

    void begin(Member<Target> member) throws Exception {
        Hold hold = new Hold(Members.idOf(member), shelf.next());
        if (byQueue.containsKey(hold.queue)) {
            return;
        }
        if (Members.isDurable(member)) {
            store(hold, null);
        }
        byQueue.put(hold.queue, hold);
    }

    @Nullable
    Hold of(long queue) {
        return byQueue.get(queue);
    }

    Collection<Hold> all() {
        return byQueue.values();
    }

    /** Whether no more of its replay is to be waited for. */
    boolean isDue(Hold hold) {
        return System.nanoTime() - hold.heardNs > PATIENCE_NS
                || (hold.complete.contains(roll.self().id())
                        && roll.reachable().stream().allMatch(peer -> hold.complete.contains(peer.id())));
    }

    /** Stores a change. */
    void save(Hold hold, Batch batch) throws Exception {
        if (hold.record != 0) {
            batch.delete(hold.record);
            store(hold, batch.transaction());
        }
    }

    void end(Hold hold, Batch batch) {
        byQueue.remove(hold.queue);
        if (hold.record != 0) {
            batch.delete(hold.record);
        }
    }

    private void store(Hold hold, @Nullable Transaction transaction) throws Exception {
        hold.record = shelf.next();
        shelf.put(
                hold.record,
                LifeShelf.Kind.HOLD,
                new Wire()
                        .number(hold.queue)
                        .number(hold.since)
                        .small(hold.waiting ? 1 : 0)
                        .list(hold.complete, Wire::node)
                        .done(),
                transaction);
    }
}
