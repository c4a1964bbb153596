package org.ontobus.manet.host;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;

/** Timers on a clock that is handed in. None can be cancelled: a task checks whether it is still needed. */
public final class Agenda {
    private final LongSupplier clockMs;
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::dueMs).thenComparingLong(Task::order));
    private long added;

    private record Task(long dueMs, long order, Runnable work) {}

    public Agenda(LongSupplier clockMs) {
        this.clockMs = clockMs;
    }

    public long now() {
        return clockMs.getAsLong();
    }

    public void after(long delayMs, Runnable work) {
        tasks.add(new Task(now() + Math.max(0, delayMs), added++, work));
    }

    /** Runs what is due, and tells when more will be: {@code Long.MAX_VALUE} if nothing waits. */
    public long run() {
        for (long now = now(); !tasks.isEmpty() && tasks.element().dueMs <= now; ) {
            tasks.remove().work.run();
        }
        return tasks.isEmpty() ? Long.MAX_VALUE : tasks.element().dueMs;
    }
}
