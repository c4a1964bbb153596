package org.ontobus.benchmarks.harness;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A benchmark's result as text: a title, aligned rows, and a verdict on each target. */
public final class Table {
    private final String title;
    private final List<List<String>> rows = new ArrayList<>();
    private final List<String> verdicts = new ArrayList<>();

    public Table(String title, String... headings) {
        this.title = title;
        rows.add(List.of(headings));
    }

    public static String rate(double perSecond) {
        return String.format(Locale.ROOT, "%,.0f", perSecond);
    }

    public static String ratio(double value) {
        return String.format(Locale.ROOT, "%,.2fx", value);
    }

    public Table row(String... cells) {
        rows.add(List.of(cells));
        return this;
    }

    /** Adds the verdict on Ontobus being at least {@code least} times as fast as a peer. */
    public Table target(String peer, double least, double measured) {
        return verdict("at least " + ratio(least) + " " + peer, measured, measured >= least);
    }

    /** Adds the verdict on a cost of Ontobus being at most {@code most} times a peer's. */
    public Table limit(String peer, double most, double measured) {
        return verdict("at most " + ratio(most) + " " + peer, measured, measured <= most);
    }

    /** Adds a line below the rows. */
    public Table note(String line) {
        verdicts.add(line);
        return this;
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(align(row)));
        lines.addAll(verdicts);
        return title + "\n  " + String.join("\n  ", lines);
    }

    private Table verdict(String target, double measured, boolean met) {
        return note("Target: " + target + ". Measured " + ratio(measured) + ": " + (met ? "met" : "missed"));
    }

    private String align(List<String> row) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> {
                    String cell = row.get(column);
                    String padding = " ".repeat(width(column) - cell.length());
                    return column == 0 ? cell + padding : padding + cell;
                })
                .collect(joining("   "))
                .stripTrailing();
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
