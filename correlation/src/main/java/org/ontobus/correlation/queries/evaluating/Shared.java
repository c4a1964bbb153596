package org.ontobus.correlation.queries.evaluating;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Things that several queries may need, each of which lasts for as long as one does. */
final class Shared<K, V> {
    private final Map<K, V> values = new HashMap<>();
    private final Map<K, Integer> users = new HashMap<>();

    V take(K key, Function<K, V> make) {
        users.merge(key, 1, Integer::sum);
        return values.computeIfAbsent(key, make);
    }

    /** Returns whether that was its last user. */
    boolean giveBack(K key) {
        return users.computeIfPresent(key, (unused, count) -> count == 1 ? null : count - 1) == null
                && values.remove(key) != null;
    }

    @Nullable
    V get(K key) {
        return values.get(key);
    }

    Collection<V> all() {
        return values.values();
    }
}
