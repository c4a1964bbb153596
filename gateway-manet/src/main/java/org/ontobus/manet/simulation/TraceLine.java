package org.ontobus.manet.simulation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Text;

/** One line of a contact trace that is neither blank nor a comment, cut into its columns. */
record TraceLine(int number, String text, List<String> fields) {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,20}([.,]\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d{1,2})?");
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
    /** A spreadsheet's error, such as #REF! or #N/A, is no comment. */
    private static final Pattern COMMENT = Pattern.compile("\"?(#(?![A-Z/0]+[!?]|N/A)|%|//).*|[\\h,;\"]*|sep=.");

    private static final Pattern SPACED = Pattern.compile("\"([^\"]*)\"|(\\H+)");
    private static final Pattern CHANGE = Pattern.compile("(?i)\\H+\\h+CONN\\h+\\H+\\h+\\H+\\h+(up|down)\\b.*");
    private static final Pattern BEGINS_GROUPED = Pattern.compile("\\d{1,3}(,\\d{3}){1,6}\\h+[^,]*");
    private static final BigDecimal MAX_SECONDS = new BigDecimal("4e12");

    static List<TraceLine> all(String text) {
        List<TraceLine> lines = new ArrayList<>();
        int number = 0;
        for (String each : (Iterable<String>) text.stripIndent().lines()::iterator) {
            number++;
            // Files that were joined have a byte order mark in the middle.
            String whole = Text.withoutBom(each);
            String line = whole.strip();
            if (!COMMENT.matcher(line).matches()) {
                // A leading tab may be an empty cell, whose neighbour must not be taken for the time.
                boolean timeless = whole.startsWith("\t")
                        && line.contains("\t")
                        && !CHANGE.matcher(line).matches();
                lines.add(new TraceLine(number, line, timeless ? split(whole, '\t') : split(line)));
            }
        }
        return lines;
    }

    /** Empty if there is none. */
    String field(int column) {
        return column < fields.size() ? fields.get(column) : "";
    }

    boolean isChange() {
        return field(1).equalsIgnoreCase("CONN");
    }

    /** Whether it could be a title, or the names of the columns. */
    boolean isHeading() {
        return !field(0).matches("(?U)[+-]?\\.?\\d.*")
                && !(field(1).matches("\\d+") && field(2).matches("\\d+"))
                && !(isChange() && field(4).matches("(?i)up|down"));
    }

    /** Whether, as the heading of that line, it has the time in another column than the first. */
    boolean putsTimeLater(TraceLine first) {
        return fields.size() == first.fields.size()
                && IntStream.range(0, fields.size())
                                .filter(column -> field(column).matches("(?i)t|time|timestamp|seconds"))
                                .findFirst()
                                .orElse(0)
                        > 0;
    }

    long micros() {
        if (!NUMBER.matcher(field(0)).matches() || GROUPED.matcher(field(0)).matches()) {
            throw refusal("the time is no plain number of seconds", "such as 1234 or 1234.5");
        }
        BigDecimal seconds = new BigDecimal(field(0).replace(',', '.'));
        if (seconds.abs().compareTo(MAX_SECONDS) > 0) {
            throw refusal("the time is too large to be in seconds", "such as 1234 or 1234.5");
        }
        return seconds.movePointRight(6).longValue();
    }

    RefusedException refusal(String message, String allowed) {
        return new RefusedException(
                Problem.of(Code.MALFORMED, message).at(number).withFound(text).withAllowed(allowed));
    }

    /** Names may have spaces where something else parts the columns, and so that is tried first. */
    private static List<String> split(String line) {
        for (char separator : "\t;,".toCharArray()) {
            List<String> fields = split(line, separator);
            boolean otherwise =
                    (separator == ',' ? BEGINS_GROUPED : CHANGE).matcher(line).matches();
            if (fields.size() >= 3 && fields.get(0).matches("\\H*|[\\d\\h]*") && (separator == ';' || !otherwise)) {
                return separator == '\t'
                        ? fields.stream().filter(field -> !field.isEmpty()).toList()
                        : fields;
            }
        }
        return SPACED.matcher(line)
                .results()
                .map(field -> field.group(field.group(1) != null ? 1 : 2))
                .toList();
    }

    private static List<String> split(String line, char separator) {
        List<String> fields = new ArrayList<>();
        boolean quoted = false;
        for (int from = 0, at = 0; at <= line.length(); at++) {
            if (at == line.length() || (line.charAt(at) == separator && !quoted)) {
                fields.add(line.substring(from, at)
                        .replace('"', ' ')
                        .replace('\u00A0', ' ')
                        .strip());
                from = at + 1;
            } else if (line.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return fields;
    }
}
