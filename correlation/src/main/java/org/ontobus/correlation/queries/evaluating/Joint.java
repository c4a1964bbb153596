package org.ontobus.correlation.queries.evaluating;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.ontobus.correlation.esper.windows.Windows;
import org.ontobus.correlation.queries.language.Term;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.SubscriptionIndex;

/** One way of joining events to a table. An event finds its rows once, for all the queries that join so. */
final class Joint {
    private static final List<Integer> NO_ROW = List.of(-1);

    final Key key;

    /** The queries that test the row, and so are matched for each. */
    final SubscriptionIndex<Running> index = new SubscriptionIndex<>();

    private final int number;
    private final Table table;
    private final Windows windows;
    private final Reading reading;
    private final Reading.Slot[] slots;
    private List<Integer> rows = List.of();
    private long foundAt = -1;

    record Key(EventType type, String table, List<Term.OfEvent> properties, List<String> columns, boolean outer) {}

    Joint(Key key, int number, Table table, Windows windows, Reading reading) {
        this.key = key;
        this.number = number;
        this.table = table;
        this.windows = windows;
        this.reading = reading;
        slots = reading.slots(key.properties);
        List<Integer> columns =
                key.columns.stream().map(table.columns()::indexOf).toList();
        for (int row = 0; row < table.rows().size(); row++) {
            List<String> cells =
                    columns.stream().map(table.rows().get(row)::get).toList();
            if (!cells.contains("")) {
                windows.load(number, spell(cells), row);
            }
        }
    }

    /** The rows of the event in hand, in the table's order. */
    List<Integer> rows() {
        if (foundAt != reading.serial) {
            SortedSet<Integer> found = new TreeSet<>();
            probe(new ArrayList<>(), found);
            rows = found.isEmpty() && key.outer ? NO_ROW : List.copyOf(found);
            foundAt = reading.serial;
        }
        return rows;
    }

    void select(int row) {
        reading.table = table;
        reading.row = row;
    }

    void close() {
        windows.unload(number);
    }

    /** Any value of a property that repeats finds rows. In a key of several, only its first does, or the tries would multiply. */
    private void probe(List<String> values, Set<Integer> found) {
        if (values.size() == slots.length) {
            found.addAll(windows.join(number, spell(values)));
            return;
        }
        List<JsonNode> choices = Values.scalars(slots[values.size()].value());
        for (JsonNode choice : slots.length == 1 || choices.isEmpty() ? choices : choices.subList(0, 1)) {
            values.add(choice.asText());
            probe(values, found);
            values.remove(values.size() - 1);
        }
    }

    /** Where the property is a number, 7 finds 7.0 and 007. */
    private String spell(List<String> values) {
        StringBuilder spelt = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            BigDecimal number = key.properties.get(i).numeric() ? Values.number(values.get(i)) : null;
            String value =
                    number == null ? values.get(i) : Values.canonical(number).toPlainString();
            spelt.append(value.length()).append(':').append(value);
        }
        return spelt.toString();
    }
}
