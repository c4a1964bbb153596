package org.ontobus.benchmarks.match;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.ontobus.benchmarks.match.engines.Engine;
import org.ontobus.benchmarks.match.workloads.Workload;

/** Changes an engine's subscriptions: it removes the oldest, adds a new one, and so on, so their number stays. */
final class Churn<F> implements AutoCloseable {
    /** The subscriptions from {@code first} up to, but not including, {@code end}. */
    record Span(int first, int end) {
        boolean has(int subscription) {
            return subscription >= first && subscription < end;
        }
    }

    private final Engine<F> engine;
    private final Workload workload;
    private final AtomicInteger begun = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private volatile boolean stopped;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    Churn(Engine<F> engine, Workload workload) {
        this.engine = engine;
        this.workload = workload;
    }

    /** Makes the workload's changes on another thread, until closed. One that is late is made up for. */
    void start() {
        long interval = TimeUnit.SECONDS.toNanos(1) / workload.changesPerSecond();
        running = CompletableFuture.runAsync(
                () -> {
                    for (long due = System.nanoTime(); !stopped; due += interval) {
                        LockSupport.parkNanos(due - System.nanoTime());
                        change();
                    }
                },
                work -> new Thread(work, "changes").start());
    }

    void change() {
        int change = begun.getAndIncrement();
        int oldest = change / 2;
        if (change % 2 == 0) {
            engine.remove(oldest, engine.express(workload.filter(oldest)));
        } else {
            int newest = workload.size() + oldest;
            engine.add(newest, engine.express(workload.filter(newest)));
        }
        done.incrementAndGet();
    }

    int begun() {
        return begun.get();
    }

    int done() {
        return done.get();
    }

    /** Those that were there throughout a match, given the changes done before it and those begun by its end. */
    Span certain(int doneBefore, int begunAfter) {
        return new Span((begunAfter + 1) / 2, workload.size() + doneBefore / 2);
    }

    /** Those that were there at any moment of it. */
    Span possible(int doneBefore, int begunAfter) {
        return new Span((doneBefore + 1) / 2, workload.size() + begunAfter / 2);
    }

    /** Stops, and throws what a change threw. */
    @Override
    public void close() {
        stopped = true;
        running.join();
    }
}
