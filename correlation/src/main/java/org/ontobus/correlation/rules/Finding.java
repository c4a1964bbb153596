package org.ontobus.correlation.rules;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a rule concluded, before it is made into an event. Times are milliseconds since 1970.
 *
 * @param type the IRI of one of the rule's outputs
 * @param values by local name: texts, numbers, booleans, maps, and arrays or collections of those. Nulls are left out,
 *     and a number for a dateTime is a time.
 * @param at the rule's clock when it was found; for a timer, the time that it was due
 * @param start when the first of its causes began
 * @param end when the last of them ended, or when the timer was due
 * @param causes the identities of the events that led to it: all, or the latest {@value #MAX_CAUSES}
 * @param revision its place among the findings that tell of one thing, if it has one
 */
public record Finding(
        String type,
        Map<String, ?> values,
        long at,
        long start,
        long end,
        List<String> causes,
        @Nullable Revision revision) {
    public static final int MAX_CAUSES = 100;

    /**
     * One of a series of findings, each of which ends the one before.
     *
     * @param series the same for them all, and for no others of the rule
     * @param number counts them from 1
     * @param expires when it lapses if none follows; null for one that withdraws the last, and so closes the series
     */
    public record Revision(
            String series, long number, @Nullable Instant expires) {}

    public Finding(String type, Map<String, ?> values, long at, long start, long end, List<String> causes) {
        this(type, values, at, start, end, causes, null);
    }
}
