package org.ontobus.ontology.loading;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.sources.ShapeReader;
import org.ontobus.ontology.sources.SourceSchema;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;

/** Loads the shapes that describe a source's documents in the place of its XSD. */
final class SourceShapes {
    private SourceShapes() {}

    /** Comes after the XSDs, whose root elements it replaces. */
    static void load(Statements statements, Definitions definitions, Report report) {
        ShapeReader.Shapes shapes = ShapeReader.read(statements, report);
        Map<String, String> files = new HashMap<>();
        Set<String> warned = new HashSet<>();
        shapes.roots().forEach((typing, root) -> {
            String iri = root.element().name().iri();
            String earlier = files.putIfAbsent(iri, typing.file());
            String rival = earlier == null
                    ? definitions.sources.remove(iri) == null ? "" : "an XSD too, which these shapes replace"
                    : earlier.equals(typing.file()) ? "" : earlier + " too, whose shapes are used";
            if (!rival.isEmpty() && warned.add(typing.file() + rival)) {
                report.warn(typing.place(
                        Problem.of(Code.IRREGULAR_SCHEMA, Names.localName(iri) + " is described in " + rival)));
            }
        });
        new SourceSchema(List.copyOf(shapes.roots().values()), shapes.forms()).addTo(definitions);

        // A property that an edit has taken out of every shape must not become one that may stand anywhere.
        Set<String> imported = new HashSet<>(files.values());
        Stream.of("owl:DatatypeProperty", "owl:ObjectProperty", "rdf:Property")
                .flatMap(kind -> statements.typings(kind).stream())
                .filter(typing ->
                        imported.contains(typing.file()) && typing.subject().isURI())
                .filter(typing -> statements.about(typing.subject()).stream()
                        .allMatch(each ->
                                Set.of("rdf:type", "rdfs:label", "rdfs:comment").contains(each.predicate())))
                .map(typing -> typing.subject().getURI())
                .filter(iri -> definitions.sourceStems.contains(Names.stemOf(iri)))
                .forEach(definitions::addSourceTerm);
    }
}
