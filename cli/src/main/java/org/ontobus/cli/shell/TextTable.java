package org.ontobus.cli.shell;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Problem;

/** Prints rows in aligned columns. Their text cannot steer the terminal. */
public final class TextTable {
    private TextTable() {}

    /** The heading's line, then one for each row. */
    public static List<String> lines(List<String> heading, Stream<List<?>> values) {
        List<List<String>> rows = Stream.concat(Stream.of(heading), values)
                .map(row -> row.stream()
                        .map(Object::toString)
                        .map(cell -> cell.isEmpty() ? "-" : Problem.printable(cell))
                        .toList())
                .toList();
        int[] widths = IntStream.range(0, heading.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> row.get(column)
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
