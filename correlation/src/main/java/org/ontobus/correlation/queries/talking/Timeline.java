package org.ontobus.correlation.queries.talking;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Microseconds by the clock, but never the same twice and never before a time that it has heard of. So an event that is
 * published once a query is known has a later time than the query, however the nodes' clocks differ. Safe for any thread.
 */
public final class Timeline {
    private final InstantSource clock;
    private final AtomicLong last = new AtomicLong();

    public Timeline(InstantSource clock) {
        this.clock = clock;
    }

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public long now() {
        return Math.max(last.get(), micros(clock.instant()));
    }

    public long next() {
        return last.accumulateAndGet(micros(clock.instant()), (before, now) -> Math.max(before + 1, now));
    }

    public void observe(long time) {
        last.accumulateAndGet(time, Math::max);
    }
}
