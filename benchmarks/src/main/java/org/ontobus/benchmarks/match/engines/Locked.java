package org.ontobus.benchmarks.match.engines;

import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/** Keeps changes and matching apart, for Esper, which throws if an event reaches a partition that is starting. */
final class Locked<F> implements Engine<F> {
    /** Fair, or the matching thread would never let a change in. */
    private final Lock lock = new ReentrantLock(true);

    private final Engine<F> engine;

    private Locked(Engine<F> engine) {
        this.engine = engine;
    }

    static <F> Engine<F> ifChanging(Engine<F> engine, Workload workload) {
        return workload.changesPerSecond() > 0 ? new Locked<>(engine) : engine;
    }

    @Override
    public F express(Term filter) {
        return engine.express(filter);
    }

    @Override
    public void add(Integer subscription, F filter) {
        locked(() -> engine.add(subscription, filter));
    }

    @Override
    public void remove(Integer subscription, F filter) {
        locked(() -> engine.remove(subscription, filter));
    }

    private void locked(Runnable change) {
        lock.lock();
        try {
            change.run();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int events() {
        return engine.events();
    }

    @Override
    public int match(int event) {
        lock.lock();
        try {
            return engine.match(event);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Integer> found() {
        return engine.found();
    }

    @Override
    public void close() {
        engine.close();
    }
}
