package org.ontobus.cli.messaging;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Folders;

/** A CSV file that others write, and those of its rows that are new or changed since it was last looked at. */
final class FollowedFile {
    private final Path file;
    private final Consumer<Problem> warnings;
    private List<Object> seen = List.of();
    private List<Object> read = List.of();

    /** How often the file had each row. */
    private Map<Map<String, String>, Integer> rows = Map.of();

    /** A row as plain JSON, and which of the file's rows it is, from 1. */
    record Change(int number, ObjectNode json) {}

    FollowedFile(Path file, Consumer<Problem> warnings) {
        this.file = file;
        this.warnings = warnings;
    }

    /**
     * The file is read only when it has stood still between two looks, since it may else be half written. While it is
     * missing or empty, its writer is taken to be replacing it.
     *
     * @throws RefusedException once for each version that is no table
     */
    List<Change> look() {
        List<Object> now = version();
        boolean still = now.equals(seen);
        seen = now;
        if (!still || now.isEmpty() || now.equals(read)) {
            return List.of();
        }
        read = now;
        byte[] content = Folders.read(file, Table.MOST_BYTES + 1);
        return version().equals(now) ? changesIn(Table.readCsv(file.toString(), content, warnings)) : List.of();
    }

    private List<Object> version() {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return facts.size() == 0
                    ? List.of()
                    : List.of(facts.size(), facts.lastModifiedTime(), String.valueOf(facts.fileKey()));
        } catch (IOException gone) {
            return List.of();
        }
    }

    private List<Change> changesIn(Table table) {
        Map<Map<String, String>, Integer> now = new HashMap<>();
        List<Change> changes = new ArrayList<>();
        for (int row = 0; row < table.rows().size(); row++) {
            Map<String, String> cells = new HashMap<>();
            ObjectNode json = JsonNodeFactory.instance.objectNode();
            for (int column = 0; column < table.columns().size(); column++) {
                String cell = table.rows().get(row).get(column);
                if (!cell.isEmpty()) {
                    cells.put(table.columns().get(column), cell);
                    json.set(table.columns().get(column), table.value(row, column));
                }
            }
            if (now.merge(cells, 1, Integer::sum) > rows.getOrDefault(cells, 0)) {
                changes.add(new Change(row + 1, json));
            }
        }
        rows = now;
        return changes;
    }
}
