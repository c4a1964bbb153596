package org.ontobus.ontology.loading;

import java.util.HashSet;
import java.util.Set;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/** Warns of the statements in our vocabularies that no loader has taken, since they have no effect. */
public final class Leftovers {
    private static final Set<String> DOCUMENTATION = Set.of(
            "rdfs:label",
            "rdfs:comment",
            "rdfs:seeAlso",
            "rdfs:isDefinedBy",
            "rdfs:resource",
            "rdf:first",
            "rdf:rest",
            "owl:versionInfo",
            "owl:versionIRI",
            "owl:priorVersion",
            "owl:deprecated",
            "owl:backwardCompatibleWith",
            "owl:incompatibleWith",
            "sh:order",
            "sh:group",
            "sh:declare",
            "sh:prefix",
            "sh:namespace",
            "sh:name",
            "sh:description");

    private Leftovers() {}

    public static void report(Statements statements, Report report) {
        Set<String> warned = new HashSet<>();
        for (Stated statement : statements.all()) {
            String term = statement.predicate().equals("rdf:type")
                    ? Statements.shortName(statement.text())
                    : statement.predicate();
            boolean ours = Statements.isShort(term) && !DOCUMENTATION.contains(term);
            if (ours && !statements.isTaken(statement) && warned.add(statement.file() + " " + term)) {
                report.warn(statement.place(Problem.of(Code.IRREGULAR_SCHEMA, term + " is not applied here")));
            }
        }
    }
}
