package org.ontobus.correlation.aggregation.folding;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Times;

/**
 * Mutes some alerts from one time until just before another.
 *
 * @param where its selector
 * @param mask for one in the rule's file, that of the events that it mutes; 0 for one that was added live
 * @param hours those that it is limited to, if any
 * @param from {@link #ALWAYS} or {@link #BEFORE_CLOCK} if it holds at once
 */
public record Silence(
        String id,
        String where,
        long mask,
        @Nullable Hours hours,
        long from,
        long until,
        String comment,
        String author) {
    public static final long ALWAYS = Long.MIN_VALUE;

    /** The start of one that was given only a length, before the rule's first event. */
    static final long BEFORE_CLOCK = ALWAYS + 1;

    /** Reads a dateTime or a date, in UTC unless it has an offset. Throws a {@link RefusedException} without a place. */
    public static long time(String text) {
        Instant time = Times.parse(Times.asDateTime(text.strip()));
        if (time == null) {
            throw new RefusedException(Problem.of(Code.BAD_VALUE, "this is no time")
                    .withFound(text)
                    .withAllowed("such as 2031-03-14T06:00Z, 2031-03-14T07:00:00+01:00 or 2031-03-14"));
        }
        return time.toEpochMilli();
    }

    Silence onClock(long aheadMillis) {
        return from == BEFORE_CLOCK
                ? new Silence(id, where, mask, hours, ALWAYS, until + aheadMillis, comment, author)
                : this;
    }

    boolean holdsAt(long time) {
        return from <= time && time < until && (hours == null || hours.contain(time));
    }

    long nextChange(long time) {
        return from > time ? from : hours == null ? until : Math.min(until, hours.nextChange(time));
    }

    boolean isLive() {
        return mask == 0;
    }
}
