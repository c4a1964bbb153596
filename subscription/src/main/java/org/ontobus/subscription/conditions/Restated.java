package org.ontobus.subscription.conditions;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;

/**
 * A test that the index files under another form.
 *
 * @param written the test as the filter has it
 * @param forIndex gives the same answer on every field
 */
public record Restated(Comparison written, Condition forIndex) implements Condition {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        return written.holds(at, candidate);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Restated that && written.equals(that.written) && forIndex.equals(that.forIndex);
    }

    @Override
    public int hashCode() {
        return written.hashCode();
    }
}
