package org.ontobus.subscription;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How the lines of a subscription file are laid out. A spreadsheet may move and add columns, quote cells, and save them
 * with another separator; its heading tells.
 *
 * @param names the heading's cells
 * @param separator what stands between the heading's cells
 */
record Columns(List<String> names, char separator) {
    static final Columns USUAL = new Columns(List.of("id", "type", "filter"), '\t');

    record Cells(String id, String type, String filter) {}

    /** Null if the line is no heading. */
    static @Nullable Columns ofHeading(String line) {
        // A comment may list the columns with commas, and mean nothing by that.
        boolean comment = line.strip().replace("\"", "").startsWith("#");
        for (char separator : (comment ? "\t" : "\t;,").toCharArray()) {
            List<String> names = split(line, separator, Integer.MAX_VALUE).stream()
                    .map(name -> name.replaceFirst("^#\\s*", "").toLowerCase(Locale.ROOT))
                    .toList();
            // A filter under another name would be dropped, and then match everything.
            if (names.containsAll(USUAL.names)) {
                return new Columns(names, separator);
            }
        }
        return null;
    }

    /** Whether it is a comment, or has nothing in its cells. */
    boolean isPassedOver(String line) {
        List<String> cells = split(line, separator, Integer.MAX_VALUE);
        return cells.get(0).startsWith("#") || cells.stream().allMatch(String::isEmpty);
    }

    /** The last column takes the rest of the line, so that a filter there is never cut short. */
    Cells cells(String line) {
        List<String> cells = split(line, separator, names.size());
        UnaryOperator<String> under = name -> names.indexOf(name) < cells.size() ? cells.get(names.indexOf(name)) : "";
        return new Cells(under.apply("id"), under.apply("type"), under.apply("filter"));
    }

    private static List<String> split(String line, char separator, int most) {
        List<String> cells = new ArrayList<>();
        for (int start = 0; start <= line.length(); ) {
            int end = cells.size() == most - 1 ? -1 : line.indexOf(separator, afterQuotes(line, start));
            end = end < 0 ? line.length() : end;
            String cell = line.substring(start, end).strip();
            boolean quoted = !cell.isEmpty() && afterQuotes(cell, 0) == cell.length();
            cells.add(
                    quoted
                            ? cell.substring(1, cell.length() - 1)
                                    .replace("\"\"", "\"")
                                    .strip()
                            : cell);
            start = end + 1;
        }
        return cells;
    }

    /** The end of the quoted text that begins here, within which quotation marks are doubled; else the same place. */
    private static int afterQuotes(String text, int start) {
        int at = text.startsWith("\"", start) ? text.indexOf('"', start + 1) : -1;
        while (at >= 0 && text.startsWith("\"\"", at)) {
            at = text.indexOf('"', at + 2);
        }
        return at < 0 ? start : at + 1;
    }
}
