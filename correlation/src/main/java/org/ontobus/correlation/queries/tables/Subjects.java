package org.ontobus.correlation.queries.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.Syntax;

/** Reads RDF as a table: a row for each subject, and a column for each property, under its local name. */
final class Subjects {
    private static final String IRI = "iri";

    /** A sparse graph would else make a table far larger than its file. */
    private static final int MOST_CELLS = 4_000_000;

    private Subjects() {}

    static Table read(String text) {
        Map<Node, Map<String, SortedSet<String>>> subjects = new LinkedHashMap<>();
        Set<String> columns = new LinkedHashSet<>(List.of(IRI));
        for (RdfInput.Statement statement : RdfInput.parse(text, Syntax.detect(text), Limits.DEFAULT, warning -> {})
                .statements()) {
            String column = Names.localName(statement.predicate());
            columns.add(column);
            subjects.computeIfAbsent(statement.subject(), unused -> new HashMap<>())
                    .computeIfAbsent(column, unused -> new TreeSet<>())
                    .add(text(statement.object()));
        }
        if ((long) subjects.size() * columns.size() > MOST_CELLS) {
            throw new RefusedException(
                    Code.TOO_LARGE, "the subjects and properties would make a table of over " + MOST_CELLS + " cells");
        }
        List<List<String>> rows = new ArrayList<>();
        subjects.forEach((subject, values) -> {
            values.putIfAbsent(IRI, new TreeSet<>(List.of(text(subject))));
            rows.add(columns.stream()
                    .map(column -> String.join(", ", values.getOrDefault(column, Collections.emptySortedSet())))
                    .toList());
        });
        return Table.of(List.copyOf(columns), rows);
    }

    private static String text(Node node) {
        return node.isLiteral()
                ? node.getLiteralLexicalForm().strip()
                : node.isURI() ? node.getURI().replace(RdfInput.BASE, "") : "";
    }
}
