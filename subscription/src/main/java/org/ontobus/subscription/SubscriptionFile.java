package org.ontobus.subscription;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;

/**
 * A file of subscriptions, one to a line: id, type and filter, with tabs between.
 *
 * @param rows the good lines, with their filters
 * @param xpaths those filters as they are written
 * @param errors what is wrong with the others
 */
public record SubscriptionFile(Map<Row, Filter> rows, Map<Row, String> xpaths, List<Problem> errors) {
    private static final int MAX_BYTES = 1 << 30;

    /** Several rows may have one id, which then stands for any of them. */
    public record Row(int line, String id) {}

    public static SubscriptionFile read(Path path, Ontology ontology, Limits limits) {
        List<String> lines = text(path).lines().toList();
        Filters filters = new Filters(ontology, limits);
        SubscriptionFile file = new SubscriptionFile(new LinkedHashMap<>(), new HashMap<>(), new ArrayList<>());
        for (int i = 0; i < lines.size(); i++) {
            int line = i + 1;
            List<String> cells = cells(lines.get(i));
            boolean heading = file.rows.isEmpty() && String.join(" ", cells).equalsIgnoreCase("id type filter");
            if (lines.get(i).isBlank() || cells.get(0).startsWith("#") || heading) {
                continue;
            }
            try {
                if (cells.size() < 2 || cells.get(0).isEmpty()) {
                    throw new RefusedException(Problem.of(Code.MALFORMED, "the line lacks an id or a type")
                            .withFound(lines.get(i))
                            .withAllowed("id TAB type TAB filter"));
                }
                Row row = new Row(line, cells.get(0));
                String xpath = cells.size() > 2 ? cells.get(2) : "";
                file.rows.put(row, filters.xpath(ontology.type(cells.get(1)), xpath));
                file.xpaths.put(row, xpath);
            } catch (RefusedException e) {
                e.problems()
                        .forEach(problem ->
                                file.errors.add(problem.in(path.toString()).at(line)));
            }
        }
        if (file.rows.isEmpty() && file.errors.isEmpty()) {
            file.errors.add(
                    Problem.of(Code.MISSING, "the file holds no subscription").in(path.toString()));
        }
        return file;
    }

    private static String text(Path path) {
        try {
            byte[] bytes = Folders.read(path, MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new RefusedException(Code.TOO_LARGE, "the file has more than " + MAX_BYTES + " bytes");
            }
            return Text.decode(bytes, null, warning -> {});
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(path.toString()));
        }
    }

    private static List<String> cells(String line) {
        return Stream.of(line.split("\t", 3))
                .map(String::strip)
                .map(SubscriptionFile::unquoted)
                .toList();
    }

    /** Spreadsheets save a cell that holds a quotation mark within quotation marks, and double those inside. */
    private static String unquoted(String cell) {
        if (cell.length() < 2 || !cell.startsWith("\"") || !cell.endsWith("\"")) {
            return cell;
        }
        String inner = cell.substring(1, cell.length() - 1);
        return inner.replace("\"\"", "").contains("\"") ? cell : inner.replace("\"\"", "\"");
    }
}
