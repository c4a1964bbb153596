package org.ontobus.manet.digesting;

import java.time.Instant;
import java.util.List;
import org.ontobus.manet.summary.Digest;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.subscription.conditions.Operator;

/**
 * A bucket for each value that the schema lists. All others are hashed to the buckets that are left.
 *
 * @param listed a field for each of those values; the lane is unsure of any value of another kind
 */
record Words(List<String> path, Datatype.Kind kind, List<Field> listed, EventType type) implements Lane {
    static final int MAX_LISTED = BUCKETS - 1;

    @Override
    public int bucket(Field field) {
        Field value = field.valueField();
        return value == null || kindOf(value.datatype()) != kind ? Digest.UNSURE : bucket(field.stringValue());
    }

    @Override
    public int where(Comparison comparison, boolean outcome) {
        int buckets = ALL & -(1 << listed.size());
        if (kind == Datatype.Kind.STRING
                && comparison.literal() instanceof String text
                && comparison.operator() == (outcome ? Operator.EQUAL : Operator.NOT_EQUAL)) {
            return 1 << bucket(text);
        }
        for (int i = 0; i < listed.size(); i++) {
            buckets |= mayComeOut(comparison, listed.get(i), outcome) ? 1 << i : 0;
        }
        return buckets;
    }

    /** Text is text to a comparison with text, whether or not a schema says so. */
    static Datatype.Kind kindOf(Datatype datatype) {
        return datatype.kind() == Datatype.Kind.UNTYPED ? Datatype.Kind.STRING : datatype.kind();
    }

    private int bucket(String text) {
        for (int i = 0; i < listed.size(); i++) {
            if (listed.get(i).trimmed().equals(text)) {
                return i;
            }
        }
        return listed.size() + Lane.spread(text.hashCode(), BUCKETS - listed.size());
    }

    private boolean mayComeOut(Comparison comparison, Field value, boolean outcome) {
        if (kind == Datatype.Kind.STRING && !(comparison.literal() instanceof String)) {
            return true;
        }
        Event alone = new Event("", List.of(type), "", value, Instant.EPOCH, Instant.EPOCH, Instant.EPOCH);
        try {
            return comparison.holds(value, new Candidate(alone)) == outcome;
        } catch (FilterFailure e) {
            return true;
        }
    }
}
