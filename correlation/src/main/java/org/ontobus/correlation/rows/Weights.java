package org.ontobus.correlation.rows;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** About how many bytes of heap a rule's values take. It goes by their content alone, so a replay comes to the same. */
public final class Weights {
    private static final int OBJECT = 24;
    private static final int REFERENCE = 4;

    private Weights() {}

    /** Of a row or any value in one. Text counts a byte for each character. */
    public static long of(@Nullable Object value) {
        if (value instanceof String text) {
            return 2L * OBJECT + text.length();
        } else if (value == null || value instanceof Number) {
            return value == null ? 0 : OBJECT;
        } else if (value instanceof Row row) {
            return ofAll(row.array());
        } else if (value instanceof Object[] values) {
            return ofAll(values);
        } else if (value instanceof Map<?, ?> map) {
            return ofAll(map.values().toArray());
        }
        return value instanceof List<?> values ? ofAll(values.toArray()) : OBJECT;
    }

    private static long ofAll(@Nullable Object[] values) {
        long bytes = 2L * OBJECT;
        for (Object value : values) {
            bytes += REFERENCE + of(value);
        }
        return bytes;
    }
}
