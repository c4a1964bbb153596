package org.ontobus.broker.lifecycle;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * The events that have superseded or cancelled others, kept for the originals that they may have overtaken, and for the
 * deliveries that still wait. The oldest make room. Used by one thread at a time.
 */
public final class Endings {
    private final Capacity capacity;
    private final long keptMs;
    private final LongConsumer delete;
    private final Map<Long, Entry> byAge = new LinkedHashMap<>();
    private final ByName<Entry> byTarget = new ByName<>();
    private long bytes;
    private volatile long forgottenEarly;

    /** {@code delete} is told of each record that is no longer needed. */
    public Endings(Capacity capacity, Duration kept, LongConsumer delete) {
        this.capacity = capacity;
        this.keptMs = kept.toMillis();
        this.delete = delete;
    }

    public void add(Entry ending) {
        Vitals vitals = ending.vitals();
        // Of the versions of one identity, the latest ends all that the others did.
        for (Entry earlier : byTarget.under(
                vitals.ends().stream().filter(vitals.names()::contains).toList())) {
            Vitals other = earlier.vitals();
            if (other.ends().equals(vitals.ends())
                    && other.publisher().equals(vitals.publisher())
                    && vitals.aimsAt(other)) {
                remove(earlier);
            }
        }
        byAge.put(ending.record(), ending);
        byTarget.add(vitals.ends(), ending);
        bytes += ending.weight();
        for (long dropped = forgottenEarly; capacity.isExceeded(byAge.size(), bytes); forgottenEarly = ++dropped) {
            remove(oldest());
        }
    }

    /** Takes out one whose transaction has failed. */
    public void takeBack(Entry ending) {
        if (byAge.containsKey(ending.record())) {
            remove(ending);
        }
    }

    /** Those that end an event, oldest first. */
    public List<Entry> of(Vitals event) {
        List<Entry> found = byTarget.under(event.names());
        found.removeIf(ending -> !ending.vitals().ends(event));
        found.sort(Comparator.comparingLong(Entry::record));
        return found;
    }

    /** Forgets those whose time is over. */
    public void advance(long nowMs) {
        while (!byAge.isEmpty() && nowMs - oldest().vitals().arrivalMs() > keptMs) {
            remove(oldest());
        }
    }

    int size() {
        return byAge.size();
    }

    /** How many have made room. Safe for any thread. */
    public long forgottenEarly() {
        return forgottenEarly;
    }

    private Entry oldest() {
        return byAge.values().iterator().next();
    }

    private void remove(Entry ending) {
        byAge.remove(ending.record());
        byTarget.remove(ending.vitals().ends(), ending);
        bytes -= ending.weight();
        delete.accept(ending.record());
    }
}
