package org.ontobus.subscription.places;

import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.locating.Verdict;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.saxon.EventTree;
import org.ontobus.ontology.saxon.Placing;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;

/** A filter that Saxon evaluates and that tests places. It fails only if its answer depends on one that is unknown. */
record Doubting(Condition filter, Boundaries boundaries) implements Condition {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        Verdict verdict = Placing.on(
                        candidate.view(EventTree.class, event -> EventTree.of(event, candidate.budget())),
                        Sightings.of(candidate).locator(boundaries))
                .decide(() -> filter.holds(at, candidate));
        if (verdict.doubt() != null) {
            throw Sightings.failure(verdict.doubt());
        }
        return verdict.holds();
    }
}
