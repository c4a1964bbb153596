package org.ontobus.subscription.conditions;

import java.time.Instant;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.work.Budget;

/** XPath's comparison: the value is text, and is cast to the constant's type, which may fail. */
public record UntypedComparison(Operator operator, Object literal) implements Comparison {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        String text = candidate.text(at);
        if (literal instanceof String string) {
            return operator.holds(text, string);
        }
        candidate.spend(Budget.OBJECT + (long) text.length());
        if (literal instanceof Instant instant) {
            Instant value = Times.parse(text);
            if (value == null) {
                throw uncastable(at, text, "a dateTime");
            }
            return operator.holds(value.compareTo(instant), 0);
        }
        double value = Numbers.parse(text);
        if (Double.isNaN(value) && !text.equals("NaN")) {
            throw uncastable(at, text, "a number");
        }
        return operator.holds(value, ((Number) literal).doubleValue());
    }

    private static FilterFailure uncastable(Field at, String text, String kind) {
        return new FilterFailure(at.property().name() + " is compared with " + kind + ", but is \""
                + text.substring(0, Math.min(text.length(), 40)) + "\"");
    }
}
