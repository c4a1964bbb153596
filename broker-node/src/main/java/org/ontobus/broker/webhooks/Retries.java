package org.ontobus.broker.webhooks;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Set;

/** What follows from the way that a call ended. */
final class Retries {
    static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    /** These say that something is wrong with the event itself, so trying it again would only hold up the others. */
    private static final Set<Integer> FINAL = Set.of(400, 413, 415, 422);

    private Retries() {}

    static boolean isFinal(int status) {
        return FINAL.contains(status);
    }

    /**
     * The pause after so many failures of one event. It doubles, and is up to a quarter longer by {@code chance}, so that the webhooks
     * of one server do not all come back at once. The server may ask for more.
     *
     * @param chance from 0 to 1
     */
    static Duration pause(Duration first, int failures, String retryAfter, Instant now, double chance) {
        double doubled = Math.scalb((double) first.toMillis(), failures - 1) * (1 + chance / 4);
        return Duration.ofMillis((long) Math.min(
                (double) LONGEST_PAUSE.toMillis(), Math.max(doubled, 1000.0 * (double) seconds(retryAfter, now))));
    }

    private static long seconds(String retryAfter, Instant now) {
        if (retryAfter.matches("\\d{1,18}")) {
            return Long.parseLong(retryAfter);
        }
        try {
            return Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter))
                            .getEpochSecond()
                    - now.getEpochSecond();
        } catch (DateTimeException e) {
            return 0;
        }
    }
}
