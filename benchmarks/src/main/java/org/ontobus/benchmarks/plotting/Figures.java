package org.ontobus.benchmarks.plotting;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;

/**
 * A Markdown table of figures.
 *
 * @param headings those of its columns
 * @param rows its cells as they are written, in which an empty first one repeats that above it
 */
record Figures(List<String> headings, List<List<String>> rows) {
    private static final Pattern NUMBER = Pattern.compile("[*~]*(\\d[\\d,]*(?:\\.\\d+)?)");

    static Figures parse(List<String> lines) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : lines.subList(2, lines.size())) {
            List<String> row = new ArrayList<>(cells(line));
            if (row.get(0).isEmpty() && !rows.isEmpty()) {
                row.set(0, rows.get(rows.size() - 1).get(0));
            }
            rows.add(row);
        }
        return new Figures(cells(lines.get(0)), rows);
    }

    /** The number that a cell starts with, if any. */
    static OptionalDouble number(String cell) {
        Matcher number = NUMBER.matcher(cell);
        return number.lookingAt()
                ? OptionalDouble.of(Double.parseDouble(number.group(1).replace(",", "")))
                : OptionalDouble.empty();
    }

    int column(String heading) {
        if (!headings.contains(heading)) {
            throw new CheckFailure("a plot names the column " + heading + ", but its table has " + headings);
        }
        return headings.indexOf(heading);
    }

    private static List<String> cells(String line) {
        return Stream.of(line.substring(1, line.lastIndexOf('|')).split("\\|", -1))
                .map(String::strip)
                .toList();
    }
}
