package org.ontobus.subscription;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;

/**
 * A file of subscriptions, one to a line: id, type and filter, with tabs between, or as a heading has them.
 *
 * @param rows the good lines, with their filters
 * @param xpaths those filters as they are written
 * @param errors what is wrong with the others
 */
@ApiStatus.Internal
public record SubscriptionFile(Map<Row, Filter> rows, Map<Row, String> xpaths, List<Problem> errors) {
    private static final int MAX_BYTES = 1 << 30;

    /** Several rows may have one id, which then stands for any of them. */
    public record Row(int line, String id) {}

    public static SubscriptionFile read(Path path, Ontology ontology, Limits limits) {
        List<String> lines = text(path).lines().toList();
        Filters filters = new Filters(ontology, limits);
        SubscriptionFile file = new SubscriptionFile(new LinkedHashMap<>(), new HashMap<>(), new ArrayList<>());
        Columns columns = Columns.USUAL;
        for (int i = 0; i < lines.size(); i++) {
            int line = i + 1;
            String text = lines.get(i);
            Columns heading = file.rows.isEmpty() ? Columns.ofHeading(text) : null;
            if (heading != null) {
                // What could not be a subscription, above a heading, is a title.
                file.errors.removeIf(problem -> problem.code() == Code.MALFORMED);
                columns = heading;
            }
            if (heading != null || columns.isPassedOver(text)) {
                continue;
            }
            try {
                Columns.Cells cells = columns.cells(text);
                if (cells.id().isEmpty() || cells.type().isEmpty()) {
                    throw new RefusedException(Problem.of(
                                    Code.MALFORMED,
                                    "the line lacks an id or a type"
                                            + (text.contains("\t") ? "" : "; tabs must stand between them"))
                            .withFound(text)
                            .withAllowed("id TAB type TAB filter"));
                }
                Row row = new Row(line, cells.id());
                file.rows.put(row, filters.xpath(ontology.type(cells.type()), cells.filter()));
                file.xpaths.put(row, cells.filter());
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

    /** What in the good lines is probably not meant, each at its line. */
    public List<Problem> warnings() {
        return rows.entrySet().stream()
                .flatMap(row -> row.getValue().warnings().stream()
                        .map(warning -> warning.at(row.getKey().line())))
                .toList();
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
}
