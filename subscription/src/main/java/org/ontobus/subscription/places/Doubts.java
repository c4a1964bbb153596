package org.ontobus.subscription.places;

import java.util.function.DoubleConsumer;
import org.ontobus.ontology.events.Field;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Spans;

/** The measure behind {@code ob:unplaced}: 1 where a place at the site is not wholly known, and elsewhere nothing. */
record Doubts(Site site) implements Spans.Measure {
    @Override
    public void read(Field at, Candidate candidate, DoubleConsumer values) {
        if (site.look(at, candidate).failure() != null) {
            values.accept(1);
        }
    }

    @Override
    public String toString() {
        return "the unusable places of " + site;
    }
}
