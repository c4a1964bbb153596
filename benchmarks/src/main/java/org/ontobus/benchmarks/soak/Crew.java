package org.ontobus.benchmarks.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Threads that each repeat a step at their own pace, until they are stopped or one fails. */
final class Crew implements AutoCloseable {
    interface Step {
        void take() throws Exception;
    }

    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicReference<@Nullable CheckFailure> failure = new AtomicReference<>();

    /** A step that is late is made up for, if by less than a second, so that a pause brings no flood. */
    void repeat(String name, Duration every, Step step) {
        Thread thread = new Thread(
                () -> {
                    try {
                        long due = System.nanoTime();
                        while (!stopping.await(due - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                            step.take();
                            due = Math.max(due + every.toNanos(), System.nanoTime() - TimeUnit.SECONDS.toNanos(1));
                        }
                    } catch (Exception e) {
                        failure.compareAndSet(null, new CheckFailure(name + " failed: " + e));
                    }
                },
                name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    /** Throws the first failure since the last check, if there was one. */
    void check() {
        CheckFailure first = failure.getAndSet(null);
        if (first != null) {
            throw first;
        }
    }

    @Override
    public void close() {
        stopping.countDown();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        check();
    }
}
