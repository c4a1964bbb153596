package org.ontobus.ontology.loading;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.Property;

/** Reads the statements about mappings that bear on types, and so must be known before those are compiled. */
final class MappingTerms {
    private MappingTerms() {}

    static void load(Statements statements, Definitions definitions, Report report) {
        dropUnloaded(statements, definitions, report);
        statements
                .typings("ob:Envelope")
                .forEach(typing -> definitions.envelopes.add(
                        statements.take(typing).subject().toString()));
        for (Stated to : statements.with("ob:to")) {
            definitions.properties.add(Provenance.DERIVED_FROM);
            Definitions.put(definitions.domains, to.text(), Provenance.DERIVED_FROM);
            Stream.of(Property.LifePart.values())
                    .filter(part -> !statements
                            .about(to.subject(), "ob:" + Names.localName(part.iri()))
                            .isEmpty())
                    .forEach(part -> addMember(to.text(), part, definitions));
        }
        for (Stated life : statements.with("ob:life")) {
            Stream.of(Property.LifePart.values())
                    .forEach(part -> addMember(life.subject().toString(), part, definitions));
        }
        for (Stated loose : statements.with("ob:loose")) {
            loosen(statements.take(loose), statements, definitions, report);
        }
    }

    private static void addMember(String type, Property.LifePart part, Definitions definitions) {
        definitions.lives.computeIfAbsent(type, unused -> new LinkedHashSet<>()).add(part.iri());
    }

    private static void loosen(Stated loose, Statements statements, Definitions definitions, Report report) {
        List<String> key = statements.first(loose.subject(), "owl:hasKey").stream()
                .flatMap(stated -> statements.items(stated.object()).stream())
                .map(Stated::text)
                .toList();
        if (key.size() < 2 || !key.contains(loose.text())) {
            report.error(loose.place(
                    Problem.of(Code.BAD_SCHEMA, "ob:loose names one of several parts of the same type's owl:hasKey")
                            .withFound(loose.text())
                            .withAllowed(String.join(", ", key.size() < 2 ? List.of() : key))));
        } else {
            Definitions.put(definitions.looseKeys, loose.subject().toString(), loose.text());
        }
    }

    /** Forgets what a file says of the namespaces that it names by {@code ob:ifLoaded}, if no source schema has them. */
    private static void dropUnloaded(Statements statements, Definitions definitions, Report report) {
        Map<String, List<Stated>> byFile = statements.with("ob:ifLoaded").stream()
                .map(statements::take)
                .collect(Collectors.groupingBy(Stated::file, LinkedHashMap::new, Collectors.toList()));
        boolean anyLoaded = statements.with("ob:ifLoaded").stream()
                .anyMatch(condition -> definitions.sourceStems.contains(Names.stem(condition.text())));
        byFile.forEach((file, conditions) -> {
            List<String> named = conditions.stream()
                    .map(condition -> Names.stem(condition.text()))
                    .toList();
            List<String> absent = named.stream()
                    .filter(stem -> !definitions.sourceStems.contains(stem))
                    .toList();
            if (absent.size() == named.size()) {
                // A folder of mappings is meant to be loaded with only some of their schemas, but not with none.
                if (!anyLoaded) {
                    report.warn(conditions
                            .get(0)
                            .place(Problem.of(
                                    Code.IRREGULAR_SCHEMA,
                                    "the file has no effect, since no loaded schema has "
                                            + String.join(" or ", named))));
                }
                statements.remove(statement -> statement.file().equals(file));
            } else if (!absent.isEmpty()) {
                Predicate<Node> isAbsent = node -> node.isURI() && absent.contains(Names.stemOf(node.getURI()));
                Predicate<Stated> names =
                        statement -> isAbsent.test(statement.subject()) || isAbsent.test(statement.object());
                Set<Node> idle = statements.with("ob:from").stream()
                        .map(Stated::subject)
                        .filter(mapping ->
                                statements.about(mapping, "ob:from").stream().allMatch(names))
                        .collect(Collectors.toSet());
                statements.remove(statement ->
                        statement.file().equals(file) && (names.test(statement) || idle.contains(statement.subject())));
            }
        });
    }
}
