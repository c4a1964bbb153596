package org.ontobus.manet.host;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What a node has done, and what it has dropped, by reason. Any thread may read them. */
public final class Counters {
    private static final String DROPPED = "dropped.";

    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();

    public void count(String name) {
        count(name, 1);
    }

    public void count(String name, long more) {
        counts.computeIfAbsent(name, unused -> new LongAdder()).add(more);
    }

    public void drop(String reason) {
        count(DROPPED + reason);
    }

    public long get(String name) {
        LongAdder count = counts.get(name);
        return count == null ? 0 : count.sum();
    }

    public long dropped(String reason) {
        return get(DROPPED + reason);
    }

    /** By name; those that are still 0 are left out. */
    public NavigableMap<String, Long> snapshot() {
        NavigableMap<String, Long> snapshot = new TreeMap<>();
        counts.forEach((name, count) -> snapshot.put(name, count.sum()));
        snapshot.values().removeIf(count -> count == 0);
        return snapshot;
    }
}
