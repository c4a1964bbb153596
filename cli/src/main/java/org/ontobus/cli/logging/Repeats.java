package org.ontobus.cli.logging;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.LogRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets an engine's complaint through the first time, and then at each power of ten, with its tally. Complaints that differ
 * only in their numbers count as one, and after a quiet hour one is news again. Our own code tallies for itself.
 */
final class Repeats implements java.util.logging.Filter {
    private static final Duration QUIET = Duration.ofHours(1);
    private static final int MOST_KINDS = 1000;
    private static final int LONGEST_KIND = 300;
    private static final Pattern CODE = Pattern.compile("^AMQ\\d+");
    private static final Pattern NUMBERS = Pattern.compile("\\b\\p{XDigit}{4,}\\b|\\d+");

    private record Tally(long count, Instant last) {}

    /** The one that was heard longest ago comes first. */
    private final Map<String, Tally> tallies = new LinkedHashMap<>();

    @Override
    public synchronized boolean isLoggable(LogRecord entry) {
        if (String.valueOf(entry.getLoggerName()).startsWith("org.ontobus.")) {
            return true;
        }
        String kind = kind(entry);
        Tally before = tallies.remove(kind);
        long count = before == null || before.last.plus(QUIET).isBefore(entry.getInstant()) ? 1 : before.count + 1;
        tallies.put(kind, new Tally(count, entry.getInstant()));
        if (tallies.size() > MOST_KINDS) {
            tallies.remove(tallies.keySet().iterator().next());
        }
        if (count > 1 && Long.toString(count).matches("10+")) {
            entry.setMessage(entry.getMessage() + " (" + count + " times)");
            return true;
        }
        return count == 1;
    }

    private static String kind(LogRecord entry) {
        String message = String.valueOf(entry.getMessage());
        Matcher code = CODE.matcher(message);
        String start = message.substring(0, Math.min(message.length(), LONGEST_KIND));
        return (code.find() ? code.group() : "")
                + NUMBERS.matcher(start).replaceAll("#")
                + (entry.getThrown() == null ? "" : entry.getThrown().getClass());
    }
}
