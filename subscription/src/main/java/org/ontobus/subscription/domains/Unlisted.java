package org.ontobus.subscription.domains;

import java.util.Set;
import java.util.function.DoubleConsumer;
import org.ontobus.ontology.events.Field;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Spans;
import org.ontobus.subscription.conditions.TypedValues;

/**
 * Gives 1 for a value that is not in its enumeration. Even where the enumeration binds, a name can lead to one: an
 * empty element with a default, a nil, or an undeclared element of that name which tolerant reading has kept.
 *
 * @param values the enumeration
 * @param typed whether values are read as SQL reads them
 */
record Unlisted(Set<String> values, boolean typed) implements Spans.Measure {
    @Override
    public void read(Field at, Candidate candidate, DoubleConsumer found) {
        Object value = typed ? TypedValues.of(at) : at.stringValue();
        if (value != null && !(TypedValues.like(value, "") instanceof String text && values.contains(text))) {
            found.accept(1);
        }
    }
}
