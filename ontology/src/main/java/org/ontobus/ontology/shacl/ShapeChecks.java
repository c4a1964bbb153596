package org.ontobus.ontology.shacl;

import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.TypeSystem;

/** The shapes on shared types, compiled. Safe for any thread. */
public final class ShapeChecks {
    private ShapeChecks() {}

    public static ShapeChecks compile(TypeSystem types, Statements statements, Report report) {
        return new ShapeChecks();
    }

    public void check(Event event, Reading reading) {}
}
