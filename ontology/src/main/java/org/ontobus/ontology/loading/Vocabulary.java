package org.ontobus.ontology.loading;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.owl.Concepts;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;

/** Reads classes, properties and their hierarchies from the RDFS and OWL statements. */
final class Vocabulary {

    private final Statements statements;
    private final Definitions definitions;
    private final Report report;
    private final Concepts concepts;
    private final ClassAxioms classes;
    private final Map<String, Stated> domains = new LinkedHashMap<>();
    private final Set<String> warned = new HashSet<>();

    private Vocabulary(Statements statements, Definitions definitions, Report report) {
        this.statements = statements;
        this.definitions = definitions;
        this.report = report;
        this.concepts = new Concepts(statements, report, this::iri);
        this.classes = new ClassAxioms(statements, definitions, concepts, this::warnOnce);
    }

    static void load(Statements statements, Definitions definitions, Report report) {
        statements
                .prefixes()
                .forEach((prefix, stems) -> stems.forEach(stem -> Definitions.put(definitions.prefixes, prefix, stem)));
        Vocabulary vocabulary = new Vocabulary(statements, definitions, report);
        statements.all().stream()
                .filter(statement -> !statements.isTaken(statement))
                .forEach(definitions.axioms.shared::add);
        for (Stated statement : statements.all()) {
            if (!statements.isTaken(statement) && vocabulary.read(statement)) {
                statements.take(statement);
            }
        }
        vocabulary.declareDomains();
        vocabulary.classes.placeUnions();
        SharedShapes.load(statements, definitions);
        vocabulary.checkImports();
    }

    private boolean read(Stated statement) {
        if (classes.read(statement)) {
            return true;
        }
        String subject = iri(statement.subject());
        if (subject == null) {
            return statement.predicate().equals("rdf:type")
                    && !Statements.shortName(statement.text()).startsWith("ob:");
        }
        switch (statement.predicate()) {
            case "ob:preferred" -> {
                if (statement.isTrue()) {
                    definitions.preferred.add(subject);
                }
            }
            case "ob:validation" -> validation(subject, statement);
            case "owl:hasKey" -> key(subject, statement);
            case "rdfs:domain" -> domain(subject, statement);
            case "rdfs:range" -> range(subject, statement);
            default -> {
                String object = iri(statement.object());
                return object != null && relate(subject, object, statement);
            }
        }
        return true;
    }

    private boolean relate(String subject, String object, Stated statement) {
        switch (statement.predicate()) {
            case "rdf:type" -> {
                return declare(subject, Statements.shortName(object), statement);
            }
            case "rdfs:subPropertyOf" -> definitions.properties.addStatedParent(subject, object, statement);
            case "owl:equivalentProperty" ->
                definitions.properties.addEquivalent(subject, object, statement.file(), statement.line());
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean declare(String subject, String kind, Stated statement) {
        switch (kind) {
            case "rdfs:Class", "owl:Class" -> definitions.classes.add(subject);
            case "rdf:Property", "owl:DatatypeProperty", "owl:ObjectProperty" -> definitions.properties.add(subject);
            case "rdfs:Property" -> {
                warnOnce("rdfs:Property is read as rdf:Property", statement);
                definitions.properties.add(subject);
            }
            case "owl:FunctionalProperty" -> {
                definitions.properties.add(subject);
                definitions.functional.add(subject);
            }
            default -> {
                return !kind.startsWith("ob:")
                        && (!kind.matches("owl:\\w+Property") || kind.equals("owl:AnnotationProperty"));
            }
        }
        return true;
    }

    private void domain(String property, Stated statement) {
        Concept domain = concepts.of(statement.object(), statement);
        definitions.properties.add(property);
        definitions.axioms.domains.add(new Axioms.Bound(property, domain, statement));
        for (String owner : domain.equals(Concept.anything()) ? List.of(Names.CORE + "BaseEvent") : classesOf(domain)) {
            domains.putIfAbsent(owner, statement);
            Definitions.put(definitions.domains, owner, property);
        }
    }

    /** A domain is a class, but one that nothing declares, beside a declared one of its name, is a mistyped IRI. */
    private void declareDomains() {
        Set<String> declared = new LinkedHashSet<>(definitions.classes.terms());
        Map<String, String> byName = new HashMap<>();
        declared.forEach(term -> byName.putIfAbsent(Names.localName(term), term));
        domains.forEach((domain, statement) -> {
            String namesake = byName.get(Names.localName(domain));
            if (declared.contains(domain) || namesake == null) {
                definitions.classes.add(domain);
            } else {
                warnOnce(
                        "the domain <" + domain + "> is declared nowhere; perhaps <" + namesake + "> is meant",
                        statement);
            }
        });
    }

    private void range(String property, Stated statement) {
        Concept range = concepts.of(statement.object(), statement);
        definitions.properties.add(property);
        definitions.axioms.ranges.add(new Axioms.Bound(property, range, statement));
        classesOf(range).forEach(type -> Definitions.put(definitions.ranges, property, type));
        range.conjuncts().forEach(part -> {
            if (part instanceof Concept.Typed typed && typed.datatype().startsWith(Names.XSD_TYPES)) {
                Definitions.put(definitions.ranges, property, typed.datatype());
            } else if (part.equals(new Concept.Typed(Names.RDF_SYNTAX + "langString"))) {
                definitions.tagged.add(property);
            }
        });
        if (range.isData() && !(range instanceof Concept.Typed)) {
            definitions.axioms.inclusions.add(
                    new Axioms.Inclusion(Concept.anything(), new Concept.Only(property, range), statement));
        }
    }

    private void validation(String type, Stated statement) {
        String mode = statement.text();
        if (Set.of("tolerant", "strict", "report").contains(mode)) {
            definitions.validations.put(type, Validation.valueOf(mode.toUpperCase(Locale.ROOT)));
        } else {
            report.error(statement.place(Problem.of(Code.BAD_SCHEMA, "ob:validation names no mode")
                    .withFound(mode)
                    .withAllowed("tolerant, strict, report")));
        }
    }

    private void key(String type, Stated statement) {
        List<String> parts = items(statement.object());
        if (parts.isEmpty()) {
            report.error(statement.place(
                    Problem.of(Code.BAD_SCHEMA, "owl:hasKey needs a list of properties, in parentheses")));
        }
        parts.forEach(definitions.properties::add);
        definitions.classes.add(type);
        definitions.keys.putIfAbsent(type, parts);
    }

    private void checkImports() {
        if (statements.with("owl:imports").isEmpty()) {
            return;
        }
        Set<String> loaded = new HashSet<>(definitions.sourceStems);
        Stream.concat(
                        statements.all().stream().map(Stated::subject),
                        statements.with("owl:versionIRI").stream().map(Stated::object))
                .filter(Node::isURI)
                .forEach(node -> loaded.addAll(List.of(node.getURI(), Names.stemOf(node.getURI()))));
        for (Stated statement : statements.with("owl:imports")) {
            String wanted = statements.take(statement).text();
            if (Stream.of("", "#", "/")
                    .map(end -> wanted + end)
                    .noneMatch(name -> loaded.contains(name) || Statements.isShort(Statements.shortName(name)))) {
                report.error(statement.place(Problem.of(
                                Code.NOT_FETCHED,
                                "owl:imports names an ontology that is not loaded, and nothing is fetched")
                        .withFound(wanted)));
            }
        }
    }

    /** A named class, or those that a union or an intersection is made of. */
    private static List<String> classesOf(Concept concept) {
        if (concept instanceof Concept.Any || concept instanceof Concept.All) {
            return concept.parts().stream()
                    .flatMap(part -> classesOf(part).stream())
                    .toList();
        }
        return concept instanceof Concept.Named named ? List.of(named.iri()) : List.of();
    }

    private List<String> items(Node list) {
        return statements.items(list).stream()
                .map(item -> iri(item.object()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A node's IRI, also where RDF/XML says {@code rdfs:resource} for {@code rdf:resource}; null if it has none. */
    private @Nullable String iri(Node node) {
        if (node.isURI()) {
            return node.getURI();
        }
        Optional<Stated> misspelt = statements.first(node, "rdfs:resource");
        misspelt.ifPresent(statement -> warnOnce("rdfs:resource is read as rdf:resource", statement));
        return misspelt.map(statement -> Names.escape(statement.text())).orElse(null);
    }

    private void warnOnce(String message, Stated statement) {
        if (warned.add(statement.file() + " " + message)) {
            report.warn(statement.place(Problem.of(Code.IRREGULAR_SCHEMA, message)));
        }
    }
}
