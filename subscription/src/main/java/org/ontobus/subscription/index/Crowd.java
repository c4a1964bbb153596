package org.ontobus.subscription.index;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The subscriptions that share a filter. One thread changes it, in constant time on average, while others read. */
final class Crowd {
    /** With gaps. Nobody moves within an array that a search may be reading. */
    private volatile @Nullable Object[] places = new Object[0];

    private final Map<Object, Integer> positions = new HashMap<>(4);
    private int used;

    void add(Object subscription) {
        if (used == places.length) {
            repack();
        }
        positions.put(subscription, used);
        put(used++, subscription);
    }

    /** Returns whether any are left. */
    boolean remove(Object subscription) {
        put(requireNonNull(positions.remove(subscription)), null);
        if (4 * positions.size() < places.length) {
            repack();
        }
        return !positions.isEmpty();
    }

    void addTo(List<Object> found) {
        for (Object subscription : places) {
            if (subscription != null) {
                found.add(subscription);
            }
        }
    }

    private void put(int position, @Nullable Object subscription) {
        @Nullable Object[] all = places;
        all[position] = subscription;
        // The volatile write is what shows the change to later searches.
        places = all;
    }

    private void repack() {
        @Nullable Object[] packed = new Object[positions.size() + positions.size() / 2 + 2];
        used = 0;
        for (Map.Entry<Object, Integer> position : positions.entrySet()) {
            position.setValue(used);
            packed[used++] = position.getKey();
        }
        places = packed;
    }
}
