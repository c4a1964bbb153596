package org.ontobus.correlation.queries.evaluating;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.language.Term;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.events.Field;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Step;

/** The event in hand, and the row of a table that it is joined to. Each property is read once, however many queries select it. */
final class Reading {
    private final Map<Term, Slot> slots = new HashMap<>();
    private @Nullable Candidate candidate;

    /** Changes with the event. */
    long serial;

    long time;
    long tag;

    @Nullable
    Table table;

    /** Below 0 where there is none. */
    int row = -1;

    /** Gives one term's value, which is JSON's null where there is none. */
    final class Slot {
        private final Term term;
        private JsonNode value = NullNode.instance;
        private long readAt = -1;

        private Slot(Term term) {
            this.term = term;
        }

        JsonNode value() {
            if (!(term instanceof Term.OfEvent property)) {
                return cell(((Term.OfTable) term).column());
            } else if (readAt != serial) {
                value = read(property);
                readAt = serial;
            }
            return value;
        }
    }

    /** There are no more of them than the schemas and tables have names. */
    Slot slot(Term term) {
        return slots.computeIfAbsent(term, Slot::new);
    }

    Slot[] slots(List<? extends Term> terms) {
        return terms.stream().map(this::slot).toArray(Slot[]::new);
    }

    /** The values of some slots, as text that is equal where they are. */
    static String key(Slot[] slots) {
        ArrayNode values = Values.JSON.createArrayNode();
        for (Slot slot : slots) {
            values.add(Values.key(slot.value()));
        }
        return values.toString();
    }

    void begin(Candidate next, long micros) {
        candidate = next;
        serial++;
        time = micros;
        tag = (long) next.event().id().hashCode() << Integer.SIZE;
        row = -1;
    }

    JsonNode cell(String column) {
        return table == null || row < 0
                ? NullNode.instance
                : table.value(row, table.columns().indexOf(column));
    }

    private JsonNode read(Term.OfEvent property) {
        requireNonNull(candidate).begin();
        List<Field> fields = Step.follow(property.path(), candidate.event().root(), candidate);
        if (fields.size() <= 1 && !property.repeats()) {
            return fields.isEmpty() ? NullNode.instance : Values.of(fields.get(0), property.shape());
        }
        ArrayNode all = Values.JSON.createArrayNode();
        fields.forEach(field -> all.add(Values.of(field, property.shape())));
        return all;
    }
}
