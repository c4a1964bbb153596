package org.ontobus.ontology.loading;

import java.util.ArrayList;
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
import org.apache.jena.vocabulary.OWL2;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.RdfInput.Statement;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.Definitions;

/** Reads classes, properties and mappings from one RDFS or OWL file, and warns of what it would otherwise pass over. */
final class Vocabulary {
    private static final String SHACL = "http://www.w3.org/ns/shacl#";
    private static final Map<String, String> PREFIXES = Map.of(
            Names.RDF_SYNTAX, "rdf:", RDFS.getURI(), "rdfs:", OWL2.getURI(), "owl:", SHACL, "sh:", Names.CORE, "ob:");
    private static final Set<String> ANYTHING =
            Set.of("owl:Thing", "rdfs:Resource", "rdfs:Literal", "rdf:langString", "rdf:PlainLiteral");
    private static final Set<String> DOCUMENTATION = Set.of(
            "rdfs:label",
            "rdfs:comment",
            "rdfs:seeAlso",
            "rdfs:isDefinedBy",
            "rdfs:resource",
            "rdf:first",
            "rdf:rest",
            "owl:unionOf",
            "owl:versionInfo",
            "owl:versionIRI",
            "owl:priorVersion",
            "owl:deprecated",
            "owl:imports",
            "sh:targetClass",
            "sh:path",
            "sh:name",
            "sh:description");

    private final SchemaFile file;
    private final RdfInput input;
    private final Definitions definitions;
    private final Report report;
    private final Map<Node, List<Statement>> bySubject = new HashMap<>();
    private final Map<String, Statement> domains = new LinkedHashMap<>();
    private final Set<String> warned = new HashSet<>();

    private Vocabulary(SchemaFile file, Definitions definitions, Report report) {
        this.file = file;
        this.definitions = definitions;
        this.report = report;
        Syntax syntax = Text.isBlank(file.text()) ? Syntax.TURTLE : Syntax.detect(file.text());
        input = file.naming(() ->
                RdfInput.parse(file.text(), syntax, Limits.DEFAULT, warning -> report.warn(warning.in(file.name()))));
        input.statements()
                .forEach(statement -> bySubject
                        .computeIfAbsent(statement.subject(), unused -> new ArrayList<>())
                        .add(statement));
    }

    static void load(List<SchemaFile> files, Definitions definitions, Report report) {
        List<Vocabulary> vocabularies = files.stream()
                .map(file -> new Vocabulary(file, definitions, report))
                .toList();
        vocabularies.forEach(Vocabulary::read);
        Set<String> declared = new LinkedHashSet<>(definitions.classes.terms());
        vocabularies.forEach(vocabulary -> vocabulary.declareDomains(declared));
        Set<String> loaded = new HashSet<>(definitions.sourceStems);
        vocabularies.forEach(vocabulary -> vocabulary.ontologyNames().forEach(loaded::add));
        vocabularies.forEach(vocabulary -> vocabulary.checkImports(loaded));
    }

    private void read() {
        input.prefixes().forEach((prefix, stem) -> {
            if (!prefix.isEmpty()) {
                Definitions.put(definitions.prefixes, prefix, Names.escape(stem));
            }
        });
        for (Statement statement : input.statements()) {
            String predicate = shortName(statement.predicate());
            if (predicate.equals("sh:property")) {
                propertyShape(statement);
            } else if (!DOCUMENTATION.contains(predicate) && !predicate.equals(statement.predicate())) {
                String subject = iri(statement.subject());
                if (subject == null ? !predicate.equals("rdf:type") : !understand(subject, predicate, statement)) {
                    notApplied(predicate, statement);
                }
            }
        }
    }

    private boolean understand(String subject, String predicate, Statement statement) {
        Node value = statement.object();
        switch (predicate) {
            case "ob:preferred" -> {
                if (Set.of("true", "1").contains(text(value))) {
                    definitions.preferred.add(subject);
                }
            }
            case "ob:validation" -> validation(subject, statement);
            case "owl:hasKey" -> key(subject, statement);
            case "rdfs:domain" -> classesOf(value).forEach(type -> domain(subject, type, statement));
            case "rdfs:range" -> classesOf(value).forEach(range -> range(subject, range));
            default -> {
                String object = iri(value);
                return object != null && relate(subject, predicate, object, statement);
            }
        }
        return true;
    }

    private boolean relate(String subject, String predicate, String object, Statement statement) {
        switch (predicate) {
            case "rdf:type" -> declare(subject, shortName(object), statement);
            case "rdfs:subClassOf" ->
                definitions.classes.addParent(subject, ANYTHING.contains(shortName(object)) ? subject : object);
            case "rdfs:subPropertyOf" -> definitions.properties.addParent(subject, object);
            case "owl:equivalentClass" ->
                definitions.classes.addEquivalent(subject, object, file.name(), statement.line());
            case "owl:equivalentProperty" ->
                definitions.properties.addEquivalent(subject, object, file.name(), statement.line());
            default -> {
                return false;
            }
        }
        return true;
    }

    private void declare(String subject, String kind, Statement statement) {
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
                if (kind.matches("owl:\\w+Property") && !kind.equals("owl:AnnotationProperty")) {
                    notApplied(kind, statement);
                }
            }
        }
    }

    private void domain(String property, String type, Statement statement) {
        String owner = ANYTHING.contains(shortName(type)) ? Names.CORE + "BaseEvent" : type;
        definitions.properties.add(property);
        domains.putIfAbsent(owner, statement);
        Definitions.put(definitions.domains, owner, property);
    }

    /** A domain is a class, but one that nothing declares, beside a declared one of its name, is a mistyped IRI. */
    private void declareDomains(Set<String> declared) {
        domains.forEach((domain, statement) -> {
            Optional<String> namesake = declared.stream()
                    .filter(term -> Names.localName(term).equals(Names.localName(domain)))
                    .findFirst();
            if (declared.contains(domain) || namesake.isEmpty()) {
                definitions.classes.add(domain);
            } else {
                warnOnce(
                        "the domain <" + domain + "> is declared nowhere; perhaps <" + namesake.get() + "> is meant",
                        statement);
            }
        });
    }

    private void range(String property, String range) {
        definitions.properties.add(property);
        if (!ANYTHING.contains(shortName(range))) {
            Definitions.put(definitions.ranges, property, range);
        }
    }

    private void validation(String type, Statement statement) {
        String mode = text(statement.object());
        if (Set.of("tolerant", "strict", "report").contains(mode)) {
            definitions.validations.put(type, Validation.valueOf(mode.toUpperCase(Locale.ROOT)));
        } else {
            error(
                    Problem.of(Code.BAD_SCHEMA, "ob:validation names no mode")
                            .withFound(mode)
                            .withAllowed("tolerant, strict, report"),
                    statement);
        }
    }

    private void key(String type, Statement statement) {
        List<String> parts = items(statement.object());
        if (parts.isEmpty()) {
            error(Problem.of(Code.BAD_SCHEMA, "owl:hasKey needs a list of properties, in parentheses"), statement);
        }
        parts.forEach(definitions.properties::add);
        definitions.classes.add(type);
        definitions.keys.putIfAbsent(type, parts);
    }

    /** Takes from a SHACL property shape what the shape of output depends on. */
    private void propertyShape(Statement statement) {
        Optional<String> path = objects(statement.object(), SHACL + "path")
                .map(this::iri)
                .filter(Objects::nonNull)
                .findFirst();
        boolean single = objects(statement.object(), SHACL + "maxCount")
                .anyMatch(count -> text(count).equals("1"));
        path.ifPresent(property -> Stream.concat(
                        Stream.of(statement.subject()), objects(statement.subject(), SHACL + "targetClass"))
                .map(this::iri)
                .filter(Objects::nonNull)
                .forEach(type -> {
                    definitions.properties.add(property);
                    Definitions.put(definitions.domains, type, property);
                    if (single) {
                        Definitions.put(definitions.singleValued, type, property);
                    }
                }));
    }

    private Stream<String> ontologyNames() {
        Stream<String> named = input.statements().stream()
                .flatMap(statement -> Stream.of(statement.subject(), statement.object())
                        .limit(statement.predicate().equals(OWL2.versionIRI.getURI()) ? 2 : 1))
                .filter(Node::isURI)
                .map(Node::getURI);
        return Stream.concat(named.flatMap(iri -> Stream.of(iri, Names.stemOf(iri))), PREFIXES.keySet().stream());
    }

    private void checkImports(Set<String> loaded) {
        for (Statement statement : input.statements()) {
            String wanted = statement.predicate().equals(OWL2.imports.getURI()) ? text(statement.object()) : null;
            if (wanted != null && Stream.of("", "#", "/").noneMatch(end -> loaded.contains(wanted + end))) {
                error(
                        Problem.of(
                                        Code.NOT_FETCHED,
                                        "owl:imports names an ontology that is not loaded, and nothing is fetched")
                                .withFound(wanted),
                        statement);
            }
        }
    }

    /** A named class, or the members of a union. */
    private List<String> classesOf(Node node) {
        String iri = iri(node);
        return iri != null
                ? List.of(iri)
                : objects(node, OWL2.unionOf.getURI())
                        .flatMap(list -> items(list).stream())
                        .toList();
    }

    private List<String> items(Node list) {
        List<String> items = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        for (Node cell = list;
                seen.add(cell);
                cell = objects(cell, RDF.rest.getURI()).findFirst().orElse(cell)) {
            objects(cell, RDF.first.getURI())
                    .map(this::iri)
                    .filter(Objects::nonNull)
                    .forEach(items::add);
        }
        return items;
    }

    private Stream<Node> objects(Node subject, String predicate) {
        return bySubject.getOrDefault(subject, List.of()).stream()
                .filter(each -> each.predicate().equals(predicate))
                .map(Statement::object);
    }

    /** A node's IRI, also where RDF/XML says {@code rdfs:resource} for {@code rdf:resource}; null if it has none. */
    private @Nullable String iri(Node node) {
        if (node.isURI()) {
            return Names.escape(node.getURI().replace(RdfInput.BASE, "urn:ontobus:relative:"));
        }
        for (Statement statement : bySubject.getOrDefault(node, List.of())) {
            if (shortName(statement.predicate()).equals("rdfs:resource")) {
                warnOnce("rdfs:resource is read as rdf:resource", statement);
                return Names.escape(text(statement.object()));
            }
        }
        return null;
    }

    private void notApplied(String term, Statement statement) {
        warnOnce(
                term.startsWith("sh:")
                        ? "SHACL constraints are not checked; sh:maxCount 1 only makes a value single in JSON"
                        : term + " is not applied here",
                statement);
    }

    private void warnOnce(String message, Statement statement) {
        if (warned.add(message)) {
            report.warn(
                    Problem.of(Code.IRREGULAR_SCHEMA, message).in(file.name()).at(statement.line()));
        }
    }

    private void error(Problem problem, Statement statement) {
        report.error(problem.in(file.name()).at(statement.line()));
    }

    private static String text(Node node) {
        return node.isLiteral() ? Text.trim(node.getLiteralLexicalForm()) : node.toString();
    }

    private static String shortName(String iri) {
        String stem = Names.stemOf(iri);
        String prefix = PREFIXES.get(stem);
        return prefix == null ? iri : prefix + iri.substring(stem.length());
    }
}
