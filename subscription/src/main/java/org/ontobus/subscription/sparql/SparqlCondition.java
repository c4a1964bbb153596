package org.ontobus.subscription.sparql;

import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.sparql.Ask;
import org.ontobus.ontology.sparql.EventTriples;
import org.ontobus.ontology.sparql.QueryFailure;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;

/** An ASK query, evaluated by Jena on the whole event. */
record SparqlCondition(Ask ask, TypeSystem ontology) implements Condition {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        try {
            return ask.holds(candidate.view(
                    EventTriples.class, event -> EventTriples.withSupertypes(event, ontology, candidate.budget())));
        } catch (QueryFailure e) {
            throw new FilterFailure(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return ask.toString();
    }
}
