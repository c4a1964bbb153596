package org.ontobus.broker.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Limits the wrong passwords that one host may try in a minute, for one name and in all. Safe for any thread. */
final class Guesses {
    static final int FOR_A_NAME = 10;
    private static final int FOR_A_HOST = 60;
    private static final int MOST_COUNTED = 100_000;
    private static final long MINUTE_NS = TimeUnit.MINUTES.toNanos(1);
    private final LongSupplier ticker;
    private final Map<List<String>, Integer> failures = new HashMap<>();
    private long sinceNs;

    Guesses(LongSupplier ticker) {
        this.ticker = ticker;
        sinceNs = ticker.getAsLong();
    }

    synchronized boolean allows(String host, String name) {
        if (ticker.getAsLong() - sinceNs >= MINUTE_NS || failures.size() > MOST_COUNTED) {
            failures.clear();
            sinceNs = ticker.getAsLong();
        }
        return failures.getOrDefault(List.of(host), 0) < FOR_A_HOST
                && failures.getOrDefault(List.of(host, name), 0) < FOR_A_NAME;
    }

    synchronized void failed(String host, String name) {
        failures.merge(List.of(host), 1, Integer::sum);
        failures.merge(List.of(host, name), 1, Integer::sum);
    }
}
