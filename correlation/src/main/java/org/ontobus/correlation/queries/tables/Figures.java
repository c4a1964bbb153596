package org.ontobus.correlation.queries.tables;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spells the columns of numbers plainly, which a spreadsheet saves as it shows them. */
final class Figures {
    private static final Predicate<String> WITH_POINT = Pattern.compile(
                    "-?(\\d+|[1-9]\\d{0,2}([,' \u202f]\\d{3})+)(\\.\\d+)?([eE][+-]?\\d+)?")
            .asMatchPredicate();
    private static final Predicate<String> WITH_COMMA = Pattern.compile(
                    "-?(\\d+|[1-9]\\d{0,2}([. \u202f]\\d{3})+)(,\\d+)?([eE][+-]?\\d+)?")
            .asMatchPredicate();

    /** A formula's error, or what people and programs write for no value. */
    static final Predicate<String> GAP =
            Pattern.compile("(?i)#[a-z/0]+[!?]|#n/a|#nv|n/a|na|nan|null|[-–—]").asMatchPredicate();

    private static final Predicate<String> CODE = Pattern.compile("^0\\d").asPredicate();
    private static final Pattern LOSS = Pattern.compile("^(?:\\(([\\d.,' \u202f]+)\\)|([\\d.,' \u202f]+)-)$");
    private static final Pattern CURRENCY = Pattern.compile(" ?(\\p{Sc}) ?");

    private final List<List<String>> rows;
    private final int column;
    private final boolean money;
    private final List<String> values;
    private final long withPoint;
    private final long withComma;

    private Figures(List<List<String>> rows, int column) {
        this.rows = rows;
        this.column = column;
        List<String> cells = rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !cell.isEmpty() && !GAP.test(cell))
                .toList();
        // Amounts in several currencies cannot be compared.
        money = cells.stream()
                        .map(CURRENCY::matcher)
                        .filter(Matcher::find)
                        .map(sign -> sign.group(1))
                        .distinct()
                        .count()
                == 1;
        values = cells.stream().map(this::bare).toList();
        withPoint = values.stream().filter(WITH_POINT).count();
        withComma = values.stream().filter(WITH_COMMA).count();
    }

    /**
     * 1,234 and 1.234 can each be either, so the file's other columns decide. Failing those, a file that has semicolons
     * between its cells has them because its comma is decimal.
     *
     * @param despiteWords whether to do so also in a column of which up to half is no numbers
     */
    static void respell(List<List<String>> rows, int width, boolean semicolons, boolean despiteWords) {
        List<Figures> columns = IntStream.range(0, width)
                .mapToObj(column -> new Figures(rows, column))
                .filter(each -> each.numbers() > 0 && each.numbers() * (despiteWords ? 2 : 1) >= each.values.size())
                .toList();
        boolean commas = columns.stream().anyMatch(each -> each.withComma > each.withPoint);
        boolean points = columns.stream().anyMatch(each -> each.withPoint > each.withComma);
        for (Figures each : columns) {
            if (each.withComma != each.withPoint) {
                each.respell(each.withComma > each.withPoint);
            } else if (commas != points) {
                each.respell(commas);
            } else {
                each.respell(semicolons && each.values.stream().anyMatch(value -> value.contains(",")));
            }
        }
    }

    private long numbers() {
        return Math.max(withPoint, withComma);
    }

    private void respell(boolean comma) {
        boolean onlyNumbers = numbers() == values.size() && values.stream().noneMatch(CODE);
        for (List<String> row : rows) {
            String value = bare(row.get(column));
            if (comma && WITH_COMMA.test(value)) {
                row.set(column, value.replaceAll("[. \u202f]", "").replace(',', '.'));
            } else if (!comma && WITH_POINT.test(value)) {
                row.set(column, value.replaceAll("[,' \u202f]", ""));
            } else if (onlyNumbers && GAP.test(row.get(column))) {
                row.set(column, "");
            }
        }
    }

    /** Accounts have a loss in brackets, or its sign behind it. */
    private String bare(String cell) {
        char[] chars = cell.replace('\u2212', '-').toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] >= '！' && chars[i] <= '９') {
                chars[i] = (char) (chars[i] - '！' + '!');
            }
        }
        String value = new String(chars);
        Matcher loss = LOSS.matcher(money ? CURRENCY.matcher(value).replaceFirst("") : value);
        return loss.replaceFirst("-$1$2");
    }
}
