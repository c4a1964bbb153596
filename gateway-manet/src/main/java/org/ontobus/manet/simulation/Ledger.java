package org.ontobus.manet.simulation;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ontobus.manet.host.Counters;

/** What the subscribers of a run should have got, and what they did. */
final class Ledger {
    private final Map<Integer, Sighting.Wish> wishes = new TreeMap<>();
    private final Map<String, Entry> entries = new HashMap<>();
    private final List<Duration> delays = new ArrayList<>();
    private long wanted;
    private long unwanted;
    private long duplicates;

    private record Entry(Duration time, BitSet wanting, BitSet reached) {}

    public void subscribed(int node, Sighting.Wish wish) {
        wishes.put(node, wish);
    }

    /** Gives the nodes that want it. */
    public BitSet published(String id, Sighting sighting, Duration time) {
        BitSet wanting = new BitSet();
        wishes.forEach((node, wish) -> wanting.set(node, wish.test().test(sighting)));
        wanted += wanting.cardinality();
        entries.put(id, new Entry(time, wanting, new BitSet()));
        return (BitSet) wanting.clone();
    }

    public void received(int node, String id, Duration time) {
        Entry entry = entries.get(id);
        if (entry == null || !entry.wanting.get(node)) {
            unwanted++;
        } else if (entry.reached.get(node)) {
            duplicates++;
        } else {
            entry.reached.set(node);
            delays.add(time.minus(entry.time));
        }
    }

    public Outcome outcome(Air air) {
        Counters counters = air.counters();
        return new Outcome(
                entries.size(),
                wanted,
                delays.size(),
                unwanted,
                duplicates,
                counters.get("transmissions"),
                counters.get("bytes"),
                Duration.of(counters.get("airtime"), ChronoUnit.MICROS),
                counters.dropped("collision"),
                delays.stream().sorted().toList());
    }
}
