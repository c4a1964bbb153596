package org.ontobus.subscription.conditions;

import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleConsumer;
import org.ontobus.ontology.events.Field;

/**
 * The numbers that a measure takes from a field reach into an interval: one is at least {@code low}, and one at most
 * {@code high}. The index treats it as a range, so it is the screen for tests on extents, such as those on places.
 */
public record Spans(Measure measure, double low, double high) implements Condition {
    /** Implementations are values: the index shares the work of equal ones, and orders them by their text. */
    public interface Measure {
        /** Gives any number of values. A {@link FilterFailure} makes every filter on this measure a candidate. */
        void read(Field at, Candidate candidate, DoubleConsumer values);
    }

    @Override
    public boolean holds(Field at, Candidate candidate) {
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        measure.read(at, candidate, values);
        return values.getCount() > 0 && values.getMax() >= low && values.getMin() <= high;
    }
}
