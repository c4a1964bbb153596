package org.ontobus.subscription.index;

import java.util.HashMap;
import java.util.Map;

/** Gives one instance for equal values, as far as it remembers them. Nothing depends on it but memory and speed. */
final class Pool<T> {
    private static final int MAX_REMEMBERED = 16_384;

    private final Map<T, T> known = new HashMap<>();

    T share(T value) {
        T earlier = known.putIfAbsent(value, value);
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
        }
        return earlier != null ? earlier : value;
    }
}
