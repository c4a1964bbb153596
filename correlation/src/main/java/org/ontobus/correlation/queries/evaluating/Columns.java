package org.ontobus.correlation.queries.evaluating;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.values.Values;

/** Makes the rows of all queries that select the same, once for an event. */
final class Columns {
    final Layout layout;
    private final String[] keys;
    private final Reading.@Nullable Slot[] slots;
    private final Reading reading;
    private @Nullable Row last;
    private long lastSerial;
    private int lastRow;

    record Layout(
            List<Query.Column> columns, int rank, @Nullable Joint joint) {}

    Columns(Layout layout, Reading reading) {
        this.layout = layout;
        this.reading = reading;
        keys = layout.columns.stream().map(Query.Column::key).toArray(String[]::new);
        slots = layout.columns.stream()
                .map(column -> column.term() == null ? null : reading.slot(column.term()))
                .toArray(Reading.Slot[]::new);
    }

    Row row() {
        if (last == null || lastSerial != reading.serial || (layout.joint != null && lastRow != reading.row)) {
            @Nullable JsonNode[] values = new JsonNode[keys.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = value(i);
            }
            last = row(reading.time, reading.time, tag(), values);
            lastSerial = reading.serial;
            lastRow = reading.row;
        }
        return last;
    }

    /** What tells a row of the event in hand from others of its time. */
    long tag() {
        return reading.tag + (layout.joint == null ? 0 : reading.row + 1);
    }

    /** What the event in hand has for a column. It has one thing for {@code COUNT(*)}. */
    JsonNode value(int column) {
        Reading.Slot slot = slots[column];
        return slot == null ? IntNode.valueOf(1) : slot.value();
    }

    Row row(long time, long origin, long tag, @Nullable JsonNode[] values) {
        JsonNode rank = layout.rank < 0 ? NullNode.instance : Values.scalar(requireNonNull(values[layout.rank]));
        for (int i = 0; i < values.length; i++) {
            JsonNode value = requireNonNull(values[i]);
            if (layout.columns.get(i).starred() && (value.isNull() || (value.isArray() && value.isEmpty()))) {
                values[i] = null;
            }
        }
        return new Row(time, origin, tag, keys, values, rank);
    }
}
