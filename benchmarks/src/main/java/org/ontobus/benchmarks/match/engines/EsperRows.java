package org.ontobus.benchmarks.match.engines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.match.engines.EsperFilter.Column;
import org.ontobus.benchmarks.match.workloads.Item;

/**
 * Joins a nested event into flat rows, because Esper's filter index doesn't look into arrays. There is a row for each
 * combination of blocks and repeated values, with nulls for what is absent. A flat event is one row.
 */
record EsperRows(Set<String> blocks, List<Column> columns) {
    List<@Nullable Object[]> of(Item event) {
        return rows(event, "").stream()
                .distinct()
                .map(row -> columns.stream().map(row::get).toArray())
                .toList();
    }

    private List<Map<Column, Object>> rows(Item item, String block) {
        List<Map<Column, Object>> rows = List.of(Map.of());
        for (Column column : columns) {
            if (column.block().equals(block)) {
                rows = join(
                        rows,
                        item.values(column.field()).stream()
                                .map(value -> Map.of(column, column.value(value)))
                                .toList());
            }
        }
        for (String name : item.fields().keySet()) {
            String inner = block + name + "/";
            if (blocks.contains(inner)) {
                rows = join(
                        rows,
                        item.blocks(name).stream()
                                .flatMap(child -> rows(child, inner).stream())
                                .toList());
            }
        }
        return rows;
    }

    private static List<Map<Column, Object>> join(List<Map<Column, Object>> rows, List<Map<Column, Object>> choices) {
        if (choices.isEmpty()) {
            return rows;
        }
        List<Map<Column, Object>> joined = new ArrayList<>();
        for (Map<Column, Object> row : rows) {
            for (Map<Column, Object> choice : choices) {
                Map<Column, Object> both = new HashMap<>(row);
                both.putAll(choice);
                joined.add(both);
            }
        }
        return joined;
    }
}
