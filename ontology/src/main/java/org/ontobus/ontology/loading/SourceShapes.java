package org.ontobus.ontology.loading;

import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;

/** Loads the shapes that describe a source's documents in the place of its XSD. */
final class SourceShapes {
    private SourceShapes() {}

    static void load(Statements statements, Definitions definitions, Report report) {}
}
