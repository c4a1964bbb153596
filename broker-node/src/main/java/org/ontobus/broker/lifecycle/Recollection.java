package org.ontobus.broker.lifecycle;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/**
 * What this node's following subscriptions have got, by the ids of their queues. What makes room is the event that expired, or without
 * an expiry arrived, longest ago, so a flood of readings does not push out a warning that is in force. Used by one thread.
 */
public final class Recollection {
    private final Capacity capacity;
    private final LongConsumer delete;
    private final NavigableSet<Got> byWorth =
            new TreeSet<>(Comparator.<Got>comparingLong(got -> Math.max(got.vitals.expiresMs(), got.vitals.arrivalMs()))
                    .thenComparingLong(got -> got.record));
    private final ByName<Got> byName = new ByName<>();
    private long bytes;
    private volatile int size;
    private volatile long forgotten;

    /** One event, and who got it. */
    private static final class Got {
        final long record;
        final boolean stored;
        final Vitals vitals;
        final long weight;
        long[] queues;

        Got(long record, boolean stored, Vitals vitals, Collection<Long> queues) {
            this.record = record;
            this.stored = stored;
            this.vitals = vitals.bare();
            this.queues = queues.stream().mapToLong(Long::longValue).sorted().toArray();
            weight = this.vitals.weight() + (long) Long.BYTES * queues.size();
        }
    }

    /** {@code delete} is told of each stored record that is no longer needed. */
    public Recollection(Capacity capacity, LongConsumer delete) {
        this.capacity = capacity;
        this.delete = delete;
    }

    /** The stored form of one event and who got it. */
    public static byte[] write(Vitals event, Collection<Long> queues) {
        return event.bare().write(new Wire()).list(queues, Wire::number).done();
    }

    public void restore(long record, ByteBuffer in) {
        add(record, true, Vitals.read(in), Set.copyOf(Wire.list(in, ByteBuffer::getLong)));
    }

    /** Returns what takes it back. What has made room for it stays forgotten. */
    public Runnable add(long record, boolean stored, Vitals event, Set<Long> queues) {
        Map<Got, long[]> replaced = new HashMap<>();
        for (Got earlier : byName.under(List.of(event.id()))) {
            if (event.replaces(earlier.vitals) && event.names().equals(earlier.vitals.names())) {
                replaced.put(earlier, earlier.queues);
                keepOnly(earlier, queue -> !queues.contains(queue));
            }
        }
        Got got = new Got(record, stored, event, queues);
        insert(got);
        for (long dropped = forgotten; capacity.isExceeded(byWorth.size(), bytes); forgotten = ++dropped) {
            remove(byWorth.first());
        }
        size = byWorth.size();
        return () -> takeBack(got, replaced);
    }

    /** The queues that have got something which this event ends. */
    public Set<Long> concernedBy(Vitals ending) {
        return byName.under(ending.ends()).stream()
                .filter(got -> ending.ends(got.vitals))
                .flatMap(got -> Arrays.stream(got.queues).boxed())
                .collect(Collectors.toSet());
    }

    /** The identities of what this event ends, among all that followers have got. */
    public List<String> endedBy(Vitals ending) {
        return byName.under(ending.ends()).stream()
                .filter(got -> ending.ends(got.vitals))
                .map(got -> got.vitals.id())
                .distinct()
                .toList();
    }

    /** The same, among what one has got. */
    public List<String> endedBy(Vitals ending, long queue) {
        return byName.under(ending.ends()).stream()
                .filter(got -> ending.ends(got.vitals) && Arrays.binarySearch(got.queues, queue) >= 0)
                .map(got -> got.vitals.id())
                .distinct()
                .toList();
    }

    public boolean has(long queue, Vitals event) {
        return byName.under(List.of(event.id())).stream()
                .anyMatch(got -> got.vitals.isSame(event) && Arrays.binarySearch(got.queues, queue) >= 0);
    }

    /** Forgets the subscriptions that have ended. */
    public void retain(LongPredicate exists) {
        List.copyOf(byWorth).forEach(got -> keepOnly(got, exists));
        size = byWorth.size();
    }

    /** Safe for any thread. */
    public int size() {
        return size;
    }

    /** How many events have made room. Safe for any thread. */
    public long forgotten() {
        return forgotten;
    }

    private void insert(Got got) {
        if (byWorth.add(got)) {
            byName.add(got.vitals.names(), got);
            bytes += got.weight;
        }
    }

    private void takeBack(Got got, Map<Got, long[]> replaced) {
        if (byWorth.contains(got)) {
            remove(got);
        }
        replaced.forEach((earlier, queues) -> {
            earlier.queues = queues;
            insert(earlier);
        });
        size = byWorth.size();
    }

    private void keepOnly(Got got, LongPredicate kept) {
        got.queues = Arrays.stream(got.queues).filter(kept).toArray();
        if (got.queues.length == 0) {
            remove(got);
        }
    }

    private void remove(Got got) {
        byWorth.remove(got);
        byName.remove(got.vitals.names(), got);
        bytes -= got.weight;
        if (got.stored) {
            delete.accept(got.record);
        }
    }
}
