package org.ontobus.subscription.index;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one probe takes from one event. Used by one thread. */
final class Sample {
    /** The key under which a clause waits for events that may have no comparable value. */
    static final Object NO_VALUE = new Object();

    /** Stands for a value that equals no constant and lies in no range: NaN, or in SQL one of another type. */
    static final Object UNLIKE = new Object();

    final Probe probe;

    /** The next in its slot of the search's table. */
    @Nullable
    Sample next;

    double greatest = Double.NaN;
    double least = Double.NaN;
    int doubt = Doubt.NONE;

    /** Whether a value is an error. Each filter on it must hear of that, so it passes every test. */
    boolean unreadable;

    private boolean unlike;

    /** The one key. A lone number is kept in {@link #greatest} instead, until a key is asked for. */
    private @Nullable Object key;

    private @Nullable Set<Object> keys;

    Sample(Probe probe) {
        this.probe = probe;
    }

    void add(Object value) {
        if (value == UNLIKE) {
            unlike = true;
        } else if (keys != null) {
            keys.add(value);
        } else if (key == null) {
            key = value;
        } else if (!key.equals(value)) {
            keys = new HashSet<>();
            keys.add(key);
            keys.add(value);
        }
    }

    void addNumber(double value) {
        // Adding zero makes one key of both zeros.
        double number = value + 0.0;
        if (Double.isNaN(greatest)) {
            greatest = number;
            least = number;
        } else if (!unreadable) {
            only();
            add(number);
            greatest = Math.max(greatest, number);
            least = Math.min(least, number);
        }
    }

    void markUnreadable() {
        unreadable = true;
        greatest = Double.POSITIVE_INFINITY;
        least = Double.NEGATIVE_INFINITY;
        doubt(Doubt.UNCLEAR);
    }

    void doubt(int level) {
        doubt = Math.max(doubt, level);
    }

    /** Its key if it has just one; else see {@link #several}. */
    @Nullable
    Object only() {
        if (key == null && !Double.isNaN(greatest)) {
            key = greatest;
        }
        return keys == null ? key : null;
    }

    Set<Object> several() {
        return keys == null ? Set.of() : keys;
    }

    /** Where a step repeats, one of its blocks may lack the value that another has. */
    boolean mayLackValue() {
        return unlike || doubt > Doubt.NONE || only() == null;
    }

    boolean has(Object wanted) {
        return unreadable
                || (wanted == NO_VALUE ? mayLackValue() : keys != null ? keys.contains(wanted) : wanted.equals(only()));
    }

    boolean hasOtherThan(Object unwanted) {
        Object only = only();
        return unreadable || unlike || keys != null || (only != null && !only.equals(unwanted));
    }
}
