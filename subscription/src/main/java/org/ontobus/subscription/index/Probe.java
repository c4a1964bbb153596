package org.ontobus.subscription.index;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.Step;

/**
 * A way to take keys from an event: the values at a path, or of a message property, read as one kind.
 *
 * @param path the steps from the event's root; empty for a message property
 * @param property the message property, or empty
 * @param kind how the values are read
 */
record Probe(List<Step> path, String property, Kind kind) {
    enum Kind {
        TEXT,
        NUMBER,
        /** As seconds in a double. That is not exact, but it keeps order, which is all that a candidate needs. */
        INSTANT
    }

    static final Comparator<Probe> ORDER = Comparator.comparing(Probe::property)
            .thenComparing(Probe::kind)
            .thenComparing(Probe::path, Probe::comparePaths);

    /** The kind of a constant, or null if it is not indexed. */
    static @Nullable Kind kindOf(Object literal) {
        return literal instanceof String
                ? Kind.TEXT
                : literal instanceof Number ? Kind.NUMBER : literal instanceof Instant ? Kind.INSTANT : null;
    }

    /** A string or a double. Adding zero makes one key of both zeros. */
    static Object keyOf(Object value) {
        if (value instanceof Instant instant) {
            return instant.getEpochSecond() + instant.getNano() / 1e9;
        }
        return value instanceof Number number ? (Object) (number.doubleValue() + 0.0) : value;
    }

    /** The keys, with NaN for a value that cannot be read as this kind. */
    List<Object> keys(Candidate candidate) {
        List<Object> keys = new ArrayList<>(2);
        if (property.isEmpty()) {
            collect(candidate.event().root(), 0, keys);
        } else {
            Object value = candidate.property(property);
            if (value != null && kindOf(value) == kind) {
                keys.add(keyOf(value));
            }
        }
        return keys.size() < 2 ? keys : List.copyOf(new HashSet<>(keys));
    }

    private void collect(Field at, int depth, List<Object> keys) {
        if (depth == path.size()) {
            keys.add(read(at.stringValue()));
            return;
        }
        path.get(depth).forEach(at, field -> collect(field, depth + 1, keys));
    }

    private Object read(String text) {
        return switch (kind) {
            case TEXT -> text;
            case NUMBER -> Numbers.parse(text) + 0.0;
            case INSTANT -> keyOf(Objects.requireNonNullElse(Times.parse(text), Double.NaN));
        };
    }

    private static int comparePaths(List<Step> a, List<Step> b) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            int order = a.get(i).equals(b.get(i))
                    ? 0
                    : a.get(i).toString().compareTo(b.get(i).toString());
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }
}
