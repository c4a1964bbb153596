package org.ontobus.manet;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;

/** Runs an application's handlers on a thread of their own, one at a time and in order, behind a bounded queue. */
final class Inbox {
    private static final long MAX_BYTES = 8 << 20;

    /** About what the JVM takes for a field or a queued task, beside its text. */
    private static final int OBJECT_BYTES = 100;

    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Thread thread = new Thread(this::run, "ontobus-handlers");
    private long bytes;
    private boolean closed;
    private volatile long lastDurableNs = System.nanoTime() - Duration.ofDays(1).toNanos();

    private record Entry(Runnable work, long bytes) {}

    private Inbox() {}

    static Inbox start() {
        Inbox inbox = new Inbox();
        inbox.thread.setDaemon(true);
        inbox.thread.start();
        return inbox;
    }

    /** Queues work on this event, which must not throw. It is false if there is no room. */
    synchronized boolean offer(Event event, Runnable work) {
        return offer(2 * OBJECT_BYTES + weight(event.root()), work);
    }

    /** The same for work that holds about this many bytes. */
    synchronized boolean offer(long weight, Runnable work) {
        return (entries.isEmpty() || bytes + weight <= MAX_BYTES) && add(new Entry(work, weight));
    }

    /** Queues news of which each subscription has but one, and so needs no bound. */
    synchronized void tell(Runnable work) {
        add(new Entry(work, 0));
    }

    /** Whether a thread that fills it had better wait. */
    synchronized boolean isCrowded() {
        return 2 * bytes > MAX_BYTES && !isCurrent();
    }

    void noteDurable() {
        lastDurableNs = System.nanoTime();
    }

    /** When a durable event last came or was acknowledged, by {@link System#nanoTime}. */
    long lastDurableNs() {
        return lastDurableNs;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    private boolean isCurrent() {
        return Thread.currentThread().equals(thread);
    }

    /** Takes no more, waits this long for what is queued to be done, and tells how much was not. */
    int close(Duration patience) {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            if (!isCurrent()) {
                thread.join(Math.max(1, patience.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            int left = (int) entries.stream().filter(entry -> entry.bytes > 0).count();
            entries.clear();
            return left;
        }
    }

    private boolean add(Entry entry) {
        if (!closed) {
            entries.add(entry);
            bytes += entry.bytes;
            notifyAll();
        }
        return !closed;
    }

    private void run() {
        for (Entry entry = next(); entry != null; entry = next()) {
            entry.work.run();
        }
    }

    private synchronized @Nullable Entry next() {
        while (entries.isEmpty() && !closed) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Only a handler can have done that, and the next one is not concerned.
            }
        }
        Entry entry = entries.poll();
        bytes -= entry == null ? 0 : entry.bytes;
        return entry;
    }

    private static long weight(Field field) {
        long weight =
                OBJECT_BYTES + (field.isNode() ? 0 : 2L * field.stringValue().length());
        for (Field child : field.children()) {
            weight += weight(child);
        }
        return weight;
    }
}
