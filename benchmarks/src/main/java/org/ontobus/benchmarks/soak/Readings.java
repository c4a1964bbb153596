package org.ontobus.benchmarks.soak;

import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.benchmarks.watching.Site;

/** The numbered events. All that one holds follows from its number, so that each subscriber knows which it is due. */
final class Readings {
    static final int GAUGES = 5;
    static final int LEVELS = 100;
    static final Pattern TAG = Pattern.compile("no-(\\d+)-on");

    private Readings() {}

    /** In XML, JSON or Turtle. Some expire, and some bring a name or a datatype that the node has never met. */
    static String document(long number) {
        String tag = "no-" + number + "-on";
        long gauge = number % GAUGES;
        long level = number % LEVELS;
        return switch ((int) (number % 7)) {
            case 0 ->
                "{\"@type\":\"Reading\",\"tag\":\"%s\",\"gauge\":\"g%d\",\"level\":%d,\"key%d\":1}"
                        .formatted(tag, gauge, level, number);
            case 1 ->
                "@prefix : <urn:example:soak#> . [] a :Reading ; :tag '%s' ; :gauge 'g%d' ; :level %d ; :term%d 'x'^^:type%d ."
                        .formatted(tag, gauge, level, number, number);
            default ->
                "<Reading xmlns='urn:example:soak'><tag>%s</tag><gauge>g%d</gauge><level>%d</level>%s</Reading>"
                        .formatted(tag, gauge, level, rest(number));
        };
    }

    static long numberIn(String body) {
        Matcher tag = TAG.matcher(body);
        Site.check(tag.find(), "a subscriber got what is no reading: " + body);
        return Long.parseLong(tag.group(1));
    }

    private static String rest(long number) {
        if (number % 7 == 2) {
            return "<until>" + Instant.now().plusSeconds(10) + "</until>";
        } else if (number % 7 == 3) {
            return "<name%d xmlns='urn:example:%d'>1</name%d>".formatted(number, number, number);
        }
        // One so large that it is stored as a file of its own.
        return number % 701 == 0 ? "<filling>" + "x".repeat(200_000) + "</filling>" : "";
    }
}
