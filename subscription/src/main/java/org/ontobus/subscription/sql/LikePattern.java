package org.ontobus.subscription.sql;

import java.util.stream.IntStream;
import org.ontobus.subscription.conditions.Glob;

/** The pattern of a {@code LIKE}, matched without the backtracking of a regular expression. */
public final class LikePattern {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private final int[] parts;

    /** {@code escape} is a code point, or negative for none. */
    LikePattern(String pattern, int escape) {
        int[] written = pattern.codePoints().toArray();
        IntStream.Builder read = IntStream.builder();
        for (int i = 0; i < written.length; i++) {
            int c = written[i];
            read.add(
                    c == escape && i + 1 < written.length ? written[++i] : c == '%' ? ANY_RUN : c == '_' ? ANY_ONE : c);
        }
        parts = read.build().toArray();
    }

    boolean matches(String text) {
        int[] items = text.codePoints().toArray();
        return Glob.matches(
                parts.length,
                items.length,
                part -> parts[part] == ANY_RUN,
                (part, item) -> parts[part] == ANY_ONE || parts[part] == items[item]);
    }
}
