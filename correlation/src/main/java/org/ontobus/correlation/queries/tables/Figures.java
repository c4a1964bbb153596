package org.ontobus.correlation.queries.tables;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the thousands separators and decimal commas out of a column in which every value is such a number. */
final class Figures {
    private static final Pattern WITH_POINT = Pattern.compile("-?(\\d+|[1-9]\\d{0,2}([,' \u202f]\\d{3})+)(\\.\\d+)?");
    private static final Pattern WITH_COMMA = Pattern.compile("-?(\\d+|[1-9]\\d{0,2}([. \u202f]\\d{3})+)(,\\d+)?");

    private Figures() {}

    /** 1,234 can be either. A file that has semicolons between its cells has them because its comma is decimal. */
    static void respell(List<List<String>> rows, int column, boolean semicolons) {
        List<String> cells = rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !cell.isEmpty())
                .toList();
        boolean point = cells.stream().allMatch(WITH_POINT.asMatchPredicate());
        boolean comma = cells.stream().allMatch(WITH_COMMA.asMatchPredicate())
                && (!point || (semicolons && cells.stream().anyMatch(cell -> cell.contains(","))));
        if (comma) {
            rows.forEach(row ->
                    row.set(column, row.get(column).replaceAll("[. \u202f]", "").replace(',', '.')));
        } else if (point) {
            rows.forEach(row -> row.set(column, row.get(column).replaceAll("[,' \u202f]", "")));
        }
    }
}
