package org.ontobus.correlation.queries.tables;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Text;

/**
 * Rows under named columns. Its components are a stored format.
 *
 * @param rows each with a cell for every column, which is empty where there is no value
 */
public record Table(List<String> columns, List<Kind> kinds, List<List<String>> rows) {
    public static final int MOST_BYTES = 16 << 20;

    /** A leading zero or plus marks a code, such as a postcode or a telephone number. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,39})(\\.\\d{1,40})?([eE][+-]?\\d{1,2})?");

    /** What all the values of a column are. */
    public enum Kind {
        NUMBER,
        BOOLEAN,
        TEXT
    }

    /** With the kinds that its cells show. */
    public static Table of(List<String> columns, List<List<String>> rows) {
        List<Kind> kinds = IntStream.range(0, columns.size())
                .mapToObj(column -> kindOf(rows.stream()
                        .map(row -> row.get(column))
                        .filter(cell -> !cell.isEmpty())
                        .toList()))
                .toList();
        return new Table(columns, kinds, rows);
    }

    /**
     * Reads a file as RDF if its name says so, and else as CSV.
     *
     * @throws RefusedException with the file and line
     */
    public static Table read(String file, byte[] bytes, Consumer<Problem> warnings) {
        return read(
                file,
                bytes,
                warnings,
                file.matches("(?is).*\\.(ttl|nt|rdf|owl|xml|jsonld)") ? Subjects::read : text -> Csv.read(text, false));
    }

    /** Reads CSV whose rows each stand alone, so that a word in one does not change how the numbers of the others are read. */
    public static Table readCsv(String file, byte[] bytes, Consumer<Problem> warnings) {
        return read(file, bytes, warnings, text -> Csv.read(text, true));
    }

    private static Table read(String file, byte[] bytes, Consumer<Problem> warnings, Function<String, Table> reader) {
        try {
            if (bytes.length > MOST_BYTES) {
                throw new RefusedException(Code.TOO_LARGE, "a table may have at most " + (MOST_BYTES >> 20) + " MiB");
            }
            if (Csv.isWorkbook(bytes)) {
                throw new RefusedException(Code.UNSUPPORTED, "this is a workbook; save its sheet as CSV");
            }
            return reader.apply(Text.decode(bytes, null, warning -> warnings.accept(warning.in(file))));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file));
        }
    }

    public JsonNode value(int row, int column) {
        String cell = rows.get(row).get(column);
        if (cell.isEmpty()) {
            return NullNode.instance;
        }
        return switch (kinds.get(column)) {
            case NUMBER -> DecimalNode.valueOf(new BigDecimal(cell));
            case BOOLEAN -> BooleanNode.valueOf(cell.equalsIgnoreCase("true"));
            case TEXT -> TextNode.valueOf(cell);
        };
    }

    public Kind kind(String column) {
        return kinds.get(columns.indexOf(column));
    }

    /** The first value of a column that is no number. */
    public Optional<String> firstWord(String column) {
        int index = columns.indexOf(column);
        return kinds.get(index) == Kind.NUMBER
                ? Optional.empty()
                : rows.stream()
                        .map(row -> row.get(index))
                        .filter(cell -> !cell.isEmpty() && !NUMBER.matcher(cell).matches())
                        .findFirst();
    }

    static boolean isTruth(String cell) {
        return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
    }

    private static Kind kindOf(List<String> cells) {
        if (cells.isEmpty()) {
            return Kind.TEXT;
        } else if (cells.stream().allMatch(NUMBER.asMatchPredicate())) {
            return Kind.NUMBER;
        }
        return cells.stream().allMatch(Table::isTruth) ? Kind.BOOLEAN : Kind.TEXT;
    }
}
