package org.ontobus.benchmarks.endtoend;

import org.jspecify.annotations.Nullable;

/** How late events arrive that are sent at a fixed rate. Safe for any thread. */
final class Delays {
    /** A delay counts from when an event was due, not from when it left, so that a stalled publisher hides nothing. */
    record Schedule(int first, long startNanos, double perSecond) {
        long due(int number) {
            return startNanos + (long) ((number - first) * 1e9 / perSecond);
        }
    }

    private final org.HdrHistogram.Histogram nanos = new org.HdrHistogram.SynchronizedHistogram(3);
    private volatile @Nullable Schedule schedule;

    /** Null while events are sent as fast as they go. */
    void follow(@Nullable Schedule next) {
        schedule = next;
    }

    void arrive(int number, long nowNanos) {
        Schedule current = schedule;
        if (current != null) {
            nanos.recordValue(nowNanos - current.due(number));
        }
    }

    void forget() {
        nanos.reset();
    }

    double micros(double percentile) {
        return nanos.getValueAtPercentile(percentile) / 1e3;
    }
}
