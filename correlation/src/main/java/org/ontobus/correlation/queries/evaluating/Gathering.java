package org.ontobus.correlation.queries.evaluating;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.esper.windows.Windows;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Measure;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.values.Ranked;
import org.ontobus.correlation.queries.values.Values;

/**
 * What one query has of its open interval, or of its aggregates so far. Esper does the work, and saves nothing, so the memory
 * has a copy from which it is filled again.
 */
final class Gathering {
    static final int MOST = 10_000;
    static final String HELD = "h/";
    private static final String TOTALS = "a/";
    private static final String CLOSES = "c";
    private static final int LONGEST_GROUP = 1000;

    /** When the open interval ends, in microseconds; 0 while it has nothing. */
    long closes;

    private final Running query;
    private final long interval;
    private final boolean aggregates;
    private final Reading.Slot[] grouping;
    private final Reading reading;
    private final Windows windows;
    private final Memory memory;
    private final Results.Room room;
    private final String prefix;
    private int size;
    private long heldBytes;

    /** One column of one group, with its value in {@code least} if it is no aggregate. A stored format. */
    record Cell(long count, BigDecimal sum, JsonNode least, JsonNode most) {}

    Gathering(Running running, Query query, Reading reading, Windows windows, Memory memory, Results.Room room) {
        this.room = room;
        room.join();
        this.query = running;
        this.reading = reading;
        this.windows = windows;
        this.memory = memory;
        prefix = Evaluator.stateOf(running.id);
        interval = query.interval().toMillis() * 1000;
        aggregates = query.aggregates();
        grouping = reading.slots(query.groupBy());
    }

    /** Fills Esper from the memory. */
    void restore() {
        memory.extract(prefix + HELD).forEach((mark, row) -> hold(Row.of(mark, row), row));
        memory.extract(prefix + TOTALS).forEach((group, stored) -> {
            Cell[] cells = Values.read(stored, Cell[].class);
            count(group, stored);
            forEachMeasure(i -> windows.add(
                    query.id,
                    group,
                    i,
                    new Windows.Total(cells[i].count, cells[i].sum, ranked(cells[i].least), ranked(cells[i].most))));
        });
        byte[] end = memory.get(prefix + CLOSES);
        if (end != null) {
            closes = Values.read(end, Long.class);
            windows.open(new Windows.Closing(query.id, closes));
        }
    }

    /** Takes the event in hand. One whose own interval has ended counts in that which is open. */
    void take(long now) {
        if (closes != 0 && now >= closes) {
            close();
        }
        if (interval != 0 && closes == 0) {
            closes = query.since + ((now - query.since) / interval + 1) * interval;
            memory.put(prefix + CLOSES, Values.bytes(closes));
            windows.open(new Windows.Closing(query.id, closes));
        }
        if (aggregates) {
            fold();
        } else if (isFull()) {
            query.fail("an interval had more than the " + size + " rows that there is room for");
        } else {
            Row row = query.columns.row().at(closes);
            byte[] stored = row.toBytes();
            memory.put(prefix + HELD + row.mark(), stored);
            hold(row, stored);
        }
    }

    /** Gives the rows of the open interval. */
    void close() {
        List<Row> rows = new ArrayList<>(windows.release(query.id, Row.class));
        rows.sort(Comparator.comparing(Row::mark));
        memory.under(prefix + TOTALS)
                .forEach((group, cells) ->
                        rows.add(row(closes, rows.size(), group.hashCode(), Values.read(cells, Cell[].class))));
        leave();
        List.of(HELD, TOTALS, CLOSES).forEach(part -> memory.removeUnder(prefix + part));
        closes = 0;
        size = 0;
        room.use(-heldBytes);
        heldBytes = 0;
        rows.forEach(query.sink);
    }

    /** Takes all out of Esper. */
    void leave() {
        windows.release(query.id, Row.class);
        memory.extract(prefix + TOTALS)
                .keySet()
                .forEach(group -> forEachMeasure(i -> windows.clear(query.id, group, i)));
    }

    /** Gives up its part of the room, for good. */
    void vacate() {
        room.leave(heldBytes);
    }

    private boolean isFull() {
        return size >= MOST || room.isExceededBy(heldBytes);
    }

    private void hold(Row row, byte[] stored) {
        windows.hold(query.id, row);
        count(prefix, stored);
    }

    private void count(String key, byte[] stored) {
        long bytes = Memory.weigh(key, stored);
        size++;
        heldBytes += bytes;
        room.use(bytes);
    }

    private void fold() {
        String group = Reading.key(grouping);
        boolean isNew = memory.get(prefix + TOTALS + group) == null;
        if (group.length() > LONGEST_GROUP) {
            query.fail("an event's group has a key of over " + LONGEST_GROUP + " characters");
            return;
        } else if (isNew && isFull()) {
            query.fail("there were more than " + size + " groups, and the events of the others are not counted");
            return;
        }
        List<Query.Column> columns = query.columns.layout.columns();
        Cell[] cells = new Cell[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            Measure measure = columns.get(i).measure();
            JsonNode value = query.columns.value(i);
            Windows.Total total = measure == null ? null : windows.add(query.id, group, i, part(measure, value));
            cells[i] = total == null
                    ? new Cell(0, BigDecimal.ZERO, Values.key(value), NullNode.instance)
                    : new Cell(total.count(), total.sum(), valueOf(total.least()), valueOf(total.most()));
        }
        byte[] stored = Values.bytes(cells);
        memory.put(prefix + TOTALS + group, stored);
        if (isNew) {
            count(group, stored);
        }
        if (interval == 0) {
            query.sink.accept(row(reading.time, reading.time, query.columns.tag(), cells));
        }
    }

    /** An aggregate takes all the values of a property that repeats. A sum passes over those that are no numbers. */
    private static Windows.Total part(Measure measure, JsonNode value) {
        List<JsonNode> values = Values.scalars(value);
        return switch (measure) {
            case COUNT ->
                new Windows.Total(
                        value.isArray()
                                ? value.valueStream()
                                        .filter(each -> !each.isNull())
                                        .count()
                                : value.isNull() ? 0 : 1,
                        BigDecimal.ZERO,
                        null,
                        null);
            case SUM, AVG -> {
                List<BigDecimal> numbers = values.stream()
                        .map(Values::number)
                        .filter(Objects::nonNull)
                        .toList();
                yield new Windows.Total(
                        numbers.size(), numbers.stream().reduce(BigDecimal.ZERO, BigDecimal::add), null, null);
            }
            case MIN ->
                new Windows.Total(
                        0,
                        BigDecimal.ZERO,
                        values.stream()
                                .map(Ranked::new)
                                .min(Comparator.naturalOrder())
                                .orElse(null),
                        null);
            case MAX ->
                new Windows.Total(
                        0,
                        BigDecimal.ZERO,
                        null,
                        values.stream()
                                .map(Ranked::new)
                                .max(Comparator.naturalOrder())
                                .orElse(null));
        };
    }

    private Row row(long time, long origin, long tag, Cell[] cells) {
        @Nullable JsonNode[] values = new JsonNode[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Cell cell = cells[i];
            values[i] = switch (Objects.requireNonNullElse(
                    query.columns.layout.columns().get(i).measure(), Measure.MIN)) {
                case COUNT -> LongNode.valueOf(cell.count);
                case SUM -> cell.count == 0 ? NullNode.instance : DecimalNode.valueOf(cell.sum);
                case AVG ->
                    cell.count == 0
                            ? NullNode.instance
                            : DecimalNode.valueOf(Values.canonical(
                                    cell.sum.divide(BigDecimal.valueOf(cell.count), MathContext.DECIMAL64)));
                case MIN -> cell.least;
                case MAX -> cell.most;
            };
        }
        return query.columns.row(time, origin, tag, values);
    }

    private void forEachMeasure(IntConsumer action) {
        List<Query.Column> columns = query.columns.layout.columns();
        IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).measure() != null)
                .forEach(action);
    }

    private static @Nullable Ranked ranked(JsonNode value) {
        return value.isNull() ? null : new Ranked(value);
    }

    private static JsonNode valueOf(@Nullable Ranked ranked) {
        return ranked == null ? NullNode.instance : ranked.value();
    }
}
