package org.ontobus.ontology.reasoning;

import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.TypeSystem;

/** The ontology's class definitions, compiled. Safe for any thread. */
public final class Reasoner {
    private Reasoner() {}

    public static Reasoner compile(TypeSystem types, Statements statements, Report report) {
        return new Reasoner();
    }

    /** The event with every type that it qualifies for. */
    public Event classify(Event event, Reading reading) {
        return event;
    }
}
