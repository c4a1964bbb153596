package org.ontobus.manet.host;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A bounded map whose entries lapse a fixed time after they were last put. */
public final class Lapsing<K, V> {
    private final Agenda agenda;
    private final long lifeMs;
    private final int capacity;
    private final Map<K, Held<V>> entries = new LinkedHashMap<>();

    private record Held<V>(V value, long sinceMs) {}

    public Lapsing(Agenda agenda, long lifeMs, int capacity) {
        this.agenda = agenda;
        this.lifeMs = lifeMs;
        this.capacity = capacity;
    }

    public @Nullable V get(K key) {
        Held<V> held = entries.get(key);
        return held == null || hasLapsed(held) ? null : held.value;
    }

    /** Puts it, and says whether the oldest entry had to go for that. */
    public boolean put(K key, V value) {
        boolean full = entries.remove(key) == null && isFull();
        if (full) {
            entries.remove(entries.keySet().iterator().next());
        }
        entries.put(key, new Held<>(value, agenda.now()));
        return full;
    }

    public void remove(K key) {
        entries.remove(key);
    }

    public boolean isFull() {
        return size() >= capacity;
    }

    public int size() {
        for (Iterator<Held<V>> oldest = entries.values().iterator(); oldest.hasNext() && hasLapsed(oldest.next()); ) {
            oldest.remove();
        }
        return entries.size();
    }

    /** A copy, oldest first. */
    public List<V> values() {
        return entries.values().stream()
                .filter(held -> !hasLapsed(held))
                .map(Held::value)
                .toList();
    }

    /** A copy. */
    public Map<K, V> toMap() {
        return entries.entrySet().stream()
                .filter(entry -> !hasLapsed(entry.getValue()))
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().value));
    }

    private boolean hasLapsed(Held<V> held) {
        return agenda.now() - held.sinceMs >= lifeMs;
    }
}
