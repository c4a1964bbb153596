package org.ontobus.ontology.sparql;

/** An error of one query on one event. It can happen for every event, so it has no stack trace. */
public final class QueryFailure extends RuntimeException {
    QueryFailure(String reason) {
        super(reason, null, false, false);
    }
}
