package org.ontobus.correlation.queries.language;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.ontology.problems.RefusedException;

/** Reads spans of time as people say them: {@code 1h30m}, {@code 10 minutes}, {@code three months} or just {@code hour}. */
final class Spans {
    private static final List<String> COUNTS =
            List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");
    private static final Map<String, Integer> DAYS = Map.of("week", 7, "month", 30, "year", 365);
    private static final Pattern PART = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,9})?|" + String.join("|", COUNTS)
            + ")?\\s*(millisecond|msec|ms|second|sec|minute|min|month|hour|day|week|year|[smhd])s?(?![\\p{L}_])");

    private Spans() {}

    static Duration take(Cursor cursor, Duration shortest) {
        int at = cursor.at();
        StringBuilder plain = new StringBuilder();
        for (MatchResult part = cursor.take(PART); part != null; part = cursor.take(PART)) {
            String count = Objects.requireNonNullElse(part.group(1), "1").toLowerCase(Locale.ROOT);
            BigDecimal amount =
                    COUNTS.contains(count) ? BigDecimal.valueOf(COUNTS.indexOf(count) + 1L) : new BigDecimal(count);
            String unit = part.group(2).toLowerCase(Locale.ROOT);
            plain.append(amount.multiply(BigDecimal.valueOf(DAYS.getOrDefault(unit, 1)))
                            .toPlainString())
                    .append(DAYS.containsKey(unit) ? "d" : unit);
        }
        try {
            Duration span = Durations.parse(plain.toString());
            if (span.compareTo(shortest) >= 0) {
                return span;
            }
        } catch (RefusedException none) {
            // It is refused below, with its place.
        }
        cursor.returnTo(at);
        throw cursor.unexpected("a span of time from " + Durations.write(shortest)
                + " to 100 years, such as 30 seconds, 10 minutes or 3 months");
    }
}
