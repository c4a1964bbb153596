package org.ontobus.correlation.queries.keeping;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.syntax.Escapes;

/** One result of a query. Those that select the same share one for an event. Used by one thread. */
public final class Row {
    private final long time;
    private final long origin;
    private final long tag;
    private final String[] keys;
    private final @Nullable JsonNode[] values;
    private final JsonNode rank;
    private @Nullable String json;

    /**
     * A row whose values are null where they are left out.
     *
     * @param time when it became a result, in microseconds
     * @param origin the time of its event, or its place among an interval's groups
     * @param tag tells it from others with both the same
     */
    public Row(long time, long origin, long tag, String[] keys, @Nullable JsonNode[] values, JsonNode rank) {
        this.time = time;
        this.origin = origin;
        this.tag = tag;
        this.keys = keys;
        this.values = values;
        this.rank = rank;
    }

    /** From its {@link #mark} and {@link #toBytes}. */
    public static Row of(String mark, byte[] bytes) {
        JsonNode stored = Values.read(bytes, JsonNode.class);
        Set<Map.Entry<String, JsonNode>> cells = stored.path(1).properties();
        return new Row(
                timeIn(mark),
                HexFormat.fromHexDigitsToLong(mark, 16, 32),
                HexFormat.fromHexDigitsToLong(mark, 32, 48),
                cells.stream().map(Map.Entry::getKey).toArray(String[]::new),
                cells.stream().map(Map.Entry::getValue).toArray(JsonNode[]::new),
                stored.path(0));
    }

    public static long timeIn(String mark) {
        return HexFormat.fromHexDigitsToLong(mark, 0, 16);
    }

    /** What orders a query's rows. It is the same on whichever node the row is made. */
    public String mark() {
        return Memory.hex(time) + Memory.hex(origin) + Memory.hex(tag);
    }

    public long time() {
        return time;
    }

    /** The same row, as a result of a later time. */
    public Row at(long later) {
        return new Row(later, origin, tag, keys, values, rank);
    }

    public @Nullable JsonNode value(int column) {
        return values[column];
    }

    JsonNode rank() {
        return rank;
    }

    public void forEach(BiConsumer<String, JsonNode> cell) {
        for (int i = 0; i < keys.length; i++) {
            JsonNode value = values[i];
            if (value != null && !keys[i].isEmpty()) {
                cell.accept(keys[i], value);
            }
        }
    }

    /** An object, on one line. */
    public String json() {
        if (json == null) {
            StringBuilder out = new StringBuilder("{");
            forEach((key, value) -> Values.write(
                    value,
                    Escapes.quoted(key, out.append(out.length() > 1 ? "," : "")).append(':')));
            json = out.append('}').toString();
        }
        return json;
    }

    public byte[] toBytes() {
        return Values.write(rank, new StringBuilder("["))
                .append(',')
                .append(json())
                .append(']')
                .toString()
                .getBytes(UTF_8);
    }
}
