package org.ontobus.correlation.queries.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Reads separated values as spreadsheets save them. The first row with the usual number of cells names the columns. */
final class Csv {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int SAMPLE_ROWS = 50;
    private static final Pattern STATED = Pattern.compile("(?i)\"?sep=(.)\"?[ ,;]*(?=[\r\n])");

    /** How a spreadsheet is told to keep leading zeros. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"([^\"]*)\"");

    private record Line(int number, List<String> cells) {
        /** Up to its last cell that has anything in it. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }

        /** Whether it has merged cells that name groups of the next line's, which is then the heading. */
        boolean spans(Line next) {
            return cells.subList(0, width()).contains("")
                    && next.width() > width()
                    && next.cells.subList(0, next.width()).stream()
                            .allMatch(cell -> cell.codePoints().anyMatch(Character::isLetter));
        }

        /** A value such as #12 or #fff is no comment, if other values stand beside it. */
        boolean isPassedOver() {
            return width() == 0
                    || cells.get(0).startsWith("# ")
                    || (cells.get(0).startsWith("#") && cells.size() == 1);
        }
    }

    private Csv() {}

    static boolean isWorkbook(byte[] bytes) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
        return start.equals("504b0304") || start.equals("d0cf11e0");
    }

    static Table read(String whole, boolean despiteWords) {
        Matcher stated = STATED.matcher(whole);
        boolean says = stated.lookingAt();
        String text = says ? whole.substring(stated.end()) : whole;
        char separator = says ? stated.group(1).charAt(0) : separatorOf(text);
        List<Line> lines = lines(text, separator, Integer.MAX_VALUE);
        // Titles stand alone in their rows.
        int first = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).width() > 1)
                .findFirst()
                .orElse(0);
        if (lines.isEmpty()) {
            throw new RefusedException(Code.MALFORMED, "the table is empty, and needs a row that names its columns");
        }
        if (first + 1 < lines.size() && lines.get(first).spans(lines.get(first + 1))) {
            first++;
        }
        List<String> columns = columns(lines.get(first));
        List<List<String>> rows = new ArrayList<>();
        for (Line line : lines.subList(first + 1, lines.size())) {
            if (line.width() > columns.size()) {
                throw new RefusedException(Problem.of(
                                Code.MALFORMED,
                                "the row has %d cells, and the heading %d; put a value that holds the separator in double quotes"
                                        .formatted(line.width(), columns.size()))
                        .withFound(line.cells.get(line.width() - 1))
                        .at(line.number));
            }
            List<String> row = new ArrayList<>(line.cells.subList(0, line.width()));
            row.addAll(Collections.nCopies(columns.size() - row.size(), ""));
            rows.add(row);
        }
        Figures.respell(rows, columns.size(), separator == ';', despiteWords);
        IntStream.range(0, columns.size()).forEach(column -> respellTruths(rows, column, despiteWords));
        return Table.of(columns, rows);
    }

    /** As {@link Figures} does for numbers. */
    private static void respellTruths(List<List<String>> rows, int column, boolean despiteWords) {
        List<String> values = rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !cell.isEmpty() && !Figures.GAP.test(cell))
                .toList();
        long truths = values.stream().filter(Table::isTruth).count();
        if (truths > 0 && truths == values.size()) {
            rows.stream().filter(row -> !Table.isTruth(row.get(column))).forEach(row -> row.set(column, ""));
        }
        if (despiteWords && 2 * truths >= values.size()) {
            rows.stream()
                    .filter(row -> Table.isTruth(row.get(column)))
                    .forEach(row -> row.set(column, row.get(column).toLowerCase(Locale.ROOT)));
        }
    }

    private static List<String> columns(Line heading) {
        List<String> columns = new ArrayList<>();
        for (String cell : heading.cells.subList(0, heading.width())) {
            String name = cell.isEmpty() ? "column" + (columns.size() + 1) : cell.replaceAll("\\s+", " ");
            if (columns.contains(name)) {
                throw new RefusedException(Problem.of(Code.MALFORMED, "two columns have this name")
                        .withFound(name)
                        .at(heading.number));
            }
            columns.add(name);
        }
        return columns;
    }

    /** The one under which most rows are as long as the heading. Decimal commas can split rows evenly, but no heading. */
    private static char separatorOf(String text) {
        char best = ',';
        long most = 0;
        for (char separator : SEPARATORS) {
            try {
                List<Integer> lengths = lines(text, separator, SAMPLE_ROWS).stream()
                        .map(line -> line.cells.size())
                        .dropWhile(length -> length == 1)
                        .toList();
                long score = lengths.isEmpty()
                        ? 0
                        : 1000L * Collections.frequency(lengths, lengths.get(0)) + Math.min(999, lengths.get(0));
                best = score > most ? separator : best;
                most = Math.max(score, most);
            } catch (RefusedException unfitting) {
                // Quotes make sense only between the right separators.
            }
        }
        return best;
    }

    private static List<Line> lines(String text, char separator, int most) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        List<Line> lines = new ArrayList<>();
        Footprint footprint = new Footprint();
        int number = 1;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (Iterator<CSVRecord> records = parser.iterator(); lines.size() < most && records.hasNext(); ) {
                Line line =
                        new Line(number, records.next().stream().map(Csv::clean).toList());
                if (!line.isPassedOver()) {
                    footprint.add((long) Footprint.VALUE * line.cells.size(), number);
                    lines.add(line);
                }
                number = (int) parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "a double quote opens a cell, and none closes it")
                    .at(number));
        }
        return lines;
    }

    private static String clean(String cell) {
        String plain = cell.replace('\u00a0', ' ').strip().replace("\r\n", "\n");
        Matcher kept = KEPT_AS_TEXT.matcher(plain);
        return kept.matches() ? kept.group(1) : plain;
    }
}
