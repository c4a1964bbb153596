package org.ontobus.broker.grid;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ontobus.broker.storage.GridStore;

/** Where a node posts what every other must know, such as its subscriptions, and reads theirs. Safe for any thread. */
public final class Board {
    private static final int KEPT_WITHDRAWALS = 10_000;
    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(15);

    final Copies copies;

    private final Ledger ledger = new Ledger(KEPT_WITHDRAWALS);
    private final Couriers couriers;
    private final Roll roll;
    private final Executor thread;
    private final AtomicBoolean due = new AtomicBoolean();

    /** Each holds up one client's session, so they are no more than those. */
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();

    private volatile boolean open;

    /** Hears of the other nodes' postings of one kind, on one thread at a time. */
    public interface Reader<T> {
        void put(UUID node, String key, T value);

        void remove(UUID node, String key);

        /** A durable posting is about to be removed because its node is retired. */
        default void orphaned(String key) {}
    }

    /** This node's postings of one kind. A key always stands for the same value. */
    public final class Column<T> {
        private final String kind;

        private Column(String kind) {
            this.kind = kind;
        }

        /** The others store a durable one. This node must post it again whenever it starts. */
        public void post(String key, T value, boolean durable) {
            ledger.post(kind + " " + key, durable, value);
            nudge();
        }

        public void withdraw(String key) {
            ledger.withdraw(kind + " " + key);
            nudge();
        }
    }

    private record Waiter(long number, long sinceNs, Runnable done) {}

    Board(Roll roll, GridStore store, Signals signals, Executor thread) {
        this.roll = roll;
        this.thread = thread;
        copies = new Copies(roll, store, signals);
        couriers = new Couriers(ledger, roll, signals, this::release);
    }

    /** Only before the grid is started. Values travel, and are stored, as JSON. */
    public <T> Column<T> column(String kind, Class<T> type, Reader<T> reader) {
        copies.readWith(kind, new Reader<>() {
            @Override
            public void put(UUID node, String key, JsonNode value) {
                reader.put(node, key, Json.read(value, type));
            }

            @Override
            public void remove(UUID node, String key) {
                reader.remove(node, key);
            }

            @Override
            public void orphaned(String key) {
                reader.orphaned(key);
            }
        });
        return new Column<>(kind);
    }

    /** Whether a node has confirmed all that is posted. */
    public boolean isCovered(Peer peer) {
        return couriers.has(peer, ledger.head());
    }

    /** Runs something once every reachable node has confirmed what is posted now, or has had long enough. */
    public void whenCovered(Runnable done) {
        long head = ledger.head();
        if (!open || isCovered(head)) {
            done.run();
        } else {
            waiters.add(new Waiter(head, roll.now(), done));
            nudge();
            if (!open) {
                releaseAll();
            }
        }
    }

    /** Not before all durable postings are made, or the others would take the missing ones for withdrawn. */
    void open() {
        copies.restore();
        open = true;
    }

    void close() {
        open = false;
        releaseAll();
    }

    private void releaseAll() {
        for (Waiter waiter = waiters.poll(); waiter != null; waiter = waiters.poll()) {
            waiter.done.run();
        }
    }

    void nudge() {
        if (open && !roll.peers().isEmpty() && due.compareAndSet(false, true)) {
            thread.execute(Threads.guarded(this::tick));
        }
    }

    void tick() {
        due.set(false);
        couriers.sendAll();
        release();
    }

    private void release() {
        for (Waiter waiter = waiters.peek(); waiter != null; waiter = waiters.peek()) {
            if (!isCovered(waiter.number) && roll.now() - waiter.sinceNs < PATIENCE_NS) {
                break;
            }
            waiters.remove(waiter);
            waiter.done.run();
        }
        roll.stir();
    }

    private boolean isCovered(long number) {
        return roll.peers().stream().allMatch(peer -> !peer.reachable || couriers.has(peer, number));
    }
}
