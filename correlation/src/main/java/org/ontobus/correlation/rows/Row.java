package org.ontobus.correlation.rows;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An array of values under names that all the rows of a layout share. What is absent has an entry, with null. */
@SuppressWarnings("NullAway")
final class Row extends AbstractMap<String, Object> {
    private final Keys keys;
    private final @Nullable Object[] values;

    static final class Keys {
        private static final int MOST_SCANNED = 12;

        private final String[] names;
        private final Map<String, Integer> indexes = new HashMap<>();

        Keys(List<String> all) {
            names = all.stream().map(String::intern).toArray(String[]::new);
            for (int i = 0; i < names.length; i++) {
                indexes.put(names[i], i);
            }
        }

        /** Compiled rules ask with constants, which a short scan by identity finds sooner than a hash table would. */
        @SuppressWarnings("ReferenceEquality")
        int indexOf(Object name) {
            if (names.length <= MOST_SCANNED) {
                for (int i = 0; i < names.length; i++) {
                    if (names[i] == name) {
                        return i;
                    }
                }
            }
            return indexes.getOrDefault(name, -1);
        }
    }

    Row(Keys keys, @Nullable Object[] values) {
        this.keys = keys;
        this.values = values;
    }

    /** Not to be changed. */
    @Nullable
    Object[] array() {
        return values;
    }

    @Override
    public Object get(Object name) {
        int index = keys.indexOf(name);
        return index < 0 ? null : values[index];
    }

    @Override
    public boolean containsKey(Object name) {
        return keys.indexOf(name) >= 0;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public Iterator<Map.Entry<String, Object>> iterator() {
                return new Iterator<>() {
                    private int next;

                    @Override
                    public boolean hasNext() {
                        return next < values.length;
                    }

                    @Override
                    public Map.Entry<String, Object> next() {
                        if (!hasNext()) {
                            throw new java.util.NoSuchElementException();
                        }
                        int index = next++;
                        return new AbstractMap.SimpleImmutableEntry<>(keys.names[index], values[index]);
                    }
                };
            }
        };
    }
}
