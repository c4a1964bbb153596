package org.ontobus.benchmarks.match.engines;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Tries every compiled filter on each event.
 *
 * @param <C> a compiled filter
 * @param <E> a parsed event
 */
abstract class Scan<C, E> implements Engine<String> {
    private record Entry<C>(int subscription, C filter) {}

    /** A new subscription takes the slot of the oldest, which has just gone. */
    private final AtomicReferenceArray<@Nullable Entry<C>> slots;

    private final List<E> events;
    private final Found found = new Found();

    Scan(int size, List<E> events) {
        slots = new AtomicReferenceArray<>(size);
        this.events = events;
    }

    abstract C compile(String filter);

    abstract boolean matches(C filter, E event);

    @Override
    public final void add(Integer subscription, String filter) {
        slots.set(subscription % slots.length(), new Entry<>(subscription, compile(filter)));
    }

    @Override
    public final void remove(Integer subscription, String filter) {
        slots.set(subscription % slots.length(), null);
    }

    @Override
    public final int events() {
        return events.size();
    }

    @Override
    public final int match(int event) {
        E parsed = events.get(event);
        found.clear();
        for (int slot = 0; slot < slots.length(); slot++) {
            Entry<C> entry = slots.get(slot);
            if (entry != null && matches(entry.filter(), parsed)) {
                found.add(entry.subscription());
            }
        }
        return found.size();
    }

    @Override
    public final List<Integer> found() {
        return found.toList();
    }
}
