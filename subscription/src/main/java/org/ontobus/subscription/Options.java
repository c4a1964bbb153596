package org.ontobus.subscription;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.subscription.sql.GivenOptions;

/**
 * What a selector says about the lives of events. None of it changes which events its filter matches.
 *
 * @param start what a new subscription gets first
 * @param follow whether it also gets what supersedes or cancels an event that it got
 * @param dropExpired whether what has expired by the time of delivery is skipped
 */
@ApiStatus.Internal
public record Options(Start start, boolean follow, boolean dropExpired) {
    public static final Options NONE = new Options(Start.LIVE, false, false);

    public enum Start {
        /** Only what is published from then on. */
        LIVE,
        /** The matching active events, and then the live ones. */
        ACTIVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Those of a selector, for which no type is needed. Throws a {@link RefusedException} if one has a wrong value. */
    public static Options in(String selector) {
        return of(GivenOptions.in(selector));
    }

    static Options of(GivenOptions given) {
        Options options =
                new Options(given.startsActive() ? Start.ACTIVE : Start.LIVE, given.follows(), given.dropsExpired());
        return options.isNone() ? NONE : options;
    }

    public boolean startsActive() {
        return start == Start.ACTIVE;
    }

    public boolean isNone() {
        return equals(NONE);
    }

    /** Whether these deliver all that the others do, of one filter. */
    public boolean covers(Options other) {
        return (startsActive() || !other.startsActive())
                && (follow || !other.follow)
                && (!dropExpired || other.dropExpired);
    }

    /** As terms of a selector; empty if all are off. */
    public String selector() {
        List<String> terms = new ArrayList<>();
        if (startsActive()) {
            terms.add(GivenOptions.START + " = 'active'");
        }
        if (follow) {
            terms.add(GivenOptions.FOLLOW + " = true");
        }
        if (dropExpired) {
            terms.add(GivenOptions.EXPIRED + " = 'drop'");
        }
        return String.join(" AND ", terms);
    }

    /** A selector that has no options of its own, with these. */
    public String addTo(String selector) {
        return isNone() ? selector : selector.isBlank() ? selector() : "(" + selector + ") AND " + selector();
    }
}
