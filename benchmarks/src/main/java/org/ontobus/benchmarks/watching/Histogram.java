package org.ontobus.benchmarks.watching;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The bytes that the live objects of each class take. */
public record Histogram(Map<String, Long> bytes) {
    private static final Pattern ROW = Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(\\S+)");

    /** From what the JVM's command {@code GC.class_histogram} prints. */
    public static Histogram parse(String text) {
        return new Histogram(ROW.matcher(text)
                .results()
                .collect(toMap(row -> row.group(2), row -> Long.valueOf(row.group(1)), Long::sum)));
    }

    /** The classes that have gained most, in words. */
    public List<String> gainsSince(Histogram earlier, int most) {
        return bytes.entrySet().stream()
                .map(each -> Map.entry(each.getKey(), each.getValue() - earlier.bytes.getOrDefault(each.getKey(), 0L)))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(most)
                .map(each -> String.format(Locale.ROOT, "%+,d bytes of %s", each.getValue(), each.getKey()))
                .toList();
    }
}
