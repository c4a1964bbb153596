package org.ontobus.subscription.planning;

import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.saxon.EventTree;
import org.ontobus.ontology.saxon.Query;
import org.ontobus.ontology.xpath.XPathFailure;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;

/** A whole filter, evaluated by Saxon on the whole event. */
public record SaxonCondition(Query query) implements Condition {
    @Override
    public boolean holds(Field at, Candidate candidate) {
        try {
            return query.holds(tree(candidate));
        } catch (XPathFailure e) {
            throw new FilterFailure(String.valueOf(e.getMessage()));
        }
    }

    /** The event as Saxon sees it, on the candidate's budget. */
    public static EventTree tree(Candidate candidate) {
        return candidate.view(EventTree.class, event -> EventTree.of(event, candidate.budget()));
    }

    @Override
    public String toString() {
        return "XPATH " + query;
    }
}
