package org.ontobus.subscription.conditions;

import org.ontobus.ontology.events.Field;

/** SQL's comparison: the value has its schema's type, and one of another kind than the constant does not match. */
public record TypedComparison(Operator operator, Object literal) implements Comparison {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        Object value = TypedValues.of(at, candidate);
        return value != null && TypedValues.compare(value, operator, literal, candidate);
    }
}
