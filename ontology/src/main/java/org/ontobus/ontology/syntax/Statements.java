package org.ontobus.ontology.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.vocabulary.OWL2;
import org.apache.jena.vocabulary.RDFS;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;

/**
 * All that the RDF schema files say, as one graph in document order. While schemas load, each loader takes the
 * statements that it applies, so that the rest can be warned of; after that nothing changes.
 */
public final class Statements {
    public static final String SHACL = "http://www.w3.org/ns/shacl#";

    private static final Map<String, String> PREFIXES = Map.of(
            Names.RDF_SYNTAX, "rdf:", RDFS.getURI(), "rdfs:", OWL2.getURI(), "owl:", SHACL, "sh:", Names.CORE, "ob:");

    private final List<Stated> all = new ArrayList<>();
    private final Map<Node, List<Stated>> bySubject = new HashMap<>();
    private final Map<String, List<Stated>> byPredicate = new HashMap<>();
    private final Map<Map.Entry<Node, String>, List<Stated>> byBoth = new HashMap<>();
    private final Map<String, Set<String>> prefixes = new TreeMap<>();
    private final Set<Stated> taken = new HashSet<>();

    /** Throws a {@link RefusedException} that names every file which cannot be parsed. */
    public Statements(List<SchemaFile> files, Report report) {
        ContextFiles contexts = ContextFiles.among(files);
        Report unparsed = new Report();
        for (SchemaFile file : files) {
            try {
                add(file, file.naming(() -> parse(file, contexts, report)));
            } catch (RefusedException e) {
                e.problems().forEach(unparsed::error);
            }
        }
        unparsed.refuseOnErrors();
    }

    /** The IRI with the prefix {@code rdf:}, {@code rdfs:}, {@code owl:}, {@code sh:} or {@code ob:}, if one fits. */
    public static String shortName(String iri) {
        String stem = Names.stemOf(iri);
        String prefix = PREFIXES.get(stem);
        return prefix == null ? iri : prefix + iri.substring(stem.length());
    }

    public static boolean isShort(String name) {
        return PREFIXES.containsValue(name.substring(0, name.indexOf(':') + 1));
    }

    /** The reverse of {@link #shortName}. */
    public static String fullName(String name) {
        for (Map.Entry<String, String> prefix : PREFIXES.entrySet()) {
            if (name.startsWith(prefix.getValue())) {
                return prefix.getKey() + name.substring(prefix.getValue().length());
            }
        }
        return name;
    }

    public List<Stated> all() {
        return Collections.unmodifiableList(all);
    }

    /** By prefix, the namespaces that files bind to it. */
    public Map<String, Set<String>> prefixes() {
        return Collections.unmodifiableMap(prefixes);
    }

    public List<Stated> with(String predicate) {
        return byPredicate.getOrDefault(predicate, List.of());
    }

    public List<Stated> about(Node subject) {
        return bySubject.getOrDefault(subject, List.of());
    }

    public List<Stated> about(Node subject, String predicate) {
        return List.copyOf(byBoth.getOrDefault(Map.entry(subject, predicate), List.of()));
    }

    public Optional<Stated> first(Node subject, String predicate) {
        List<Stated> found = byBoth.getOrDefault(Map.entry(subject, predicate), List.of());
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    /** The statements that give a subject this type, which goes by its short name. */
    public List<Stated> typings(String type) {
        Node wanted = NodeFactory.createURI(fullName(type));
        return with("rdf:type").stream()
                .filter(each -> each.object().equals(wanted))
                .toList();
    }

    /** The {@code rdf:first} statements of a list, in its order. */
    public List<Stated> items(Node list) {
        List<Stated> items = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        for (Node cell = list;
                seen.add(cell);
                cell = first(cell, "rdf:rest").map(Stated::object).orElse(cell)) {
            first(cell, "rdf:first").ifPresent(items::add);
        }
        return items;
    }

    /** Notes that the statement is applied, and returns it. */
    public Stated take(Stated statement) {
        taken.add(statement);
        return statement;
    }

    public boolean isTaken(Stated statement) {
        return taken.contains(statement);
    }

    /** Forgets these statements, and the blank nodes that only they lead to. */
    public void remove(Predicate<Stated> unwanted) {
        Set<Stated> gone = new HashSet<>();
        Deque<Stated> open = new ArrayDeque<>(all.stream().filter(unwanted).toList());
        while (!open.isEmpty()) {
            Stated statement = open.remove();
            if (gone.add(statement) && statement.object().isBlank()) {
                open.addAll(about(statement.object()));
            }
        }
        all.stream().filter(statement -> !gone.contains(statement)).forEach(open::add);
        while (!open.isEmpty()) {
            Node object = open.remove().object();
            if (object.isBlank()) {
                about(object).stream()
                        .filter(statement -> !unwanted.test(statement) && gone.remove(statement))
                        .forEach(open::add);
            }
        }
        all.removeAll(gone);
        bySubject.values().forEach(some -> some.removeAll(gone));
        byPredicate.values().forEach(some -> some.removeAll(gone));
        byBoth.values().forEach(some -> some.removeAll(gone));
    }

    private static RdfInput parse(SchemaFile file, ContextFiles contexts, Report report) {
        Syntax syntax = Text.isBlank(file.text()) ? Syntax.TURTLE : Syntax.detect(file.text());
        Consumer<Problem> warnings = warning -> report.warn(warning.in(file.name()));
        if (Text.isBlank(file.text())) {
            warnings.accept(Problem.of(Code.IRREGULAR_SCHEMA, "the file is empty"));
        }
        if (!syntax.isJson()) {
            return RdfInput.parse(file.text(), syntax, Limits.DEFAULT, warnings);
        }
        Json json = JsonInput.one(file.text(), Limits.DEFAULT);
        RdfInput input = RdfInput.jsonLd(json, contexts, Limits.DEFAULT, warnings);
        if (input.statements().isEmpty() && json.get("@context") == null) {
            throw new RefusedException(Problem.of(
                            Code.BAD_SCHEMA,
                            json.get("$schema") != null
                                    ? "a JSON Schema cannot be loaded; describe the type in Turtle or XSD"
                                    : "the file is JSON, but has no @context")
                    .withAllowed("a JSON-LD context, an ontology in JSON-LD"));
        }
        return input;
    }

    private void add(SchemaFile file, RdfInput input) {
        input.prefixes().forEach((prefix, stem) -> {
            if (!prefix.isEmpty()) {
                prefixes.computeIfAbsent(prefix, unused -> new LinkedHashSet<>())
                        .add(Names.escape(stem));
            }
        });
        for (RdfInput.Statement read : input.statements()) {
            Stated statement = new Stated(
                    absolute(read.subject()),
                    shortName(absolute(read.predicate())),
                    absolute(read.object()),
                    file.name(),
                    read.line());
            all.add(statement);
            byBoth.computeIfAbsent(Map.entry(statement.subject(), statement.predicate()), unused -> new ArrayList<>())
                    .add(statement);
            bySubject
                    .computeIfAbsent(statement.subject(), unused -> new ArrayList<>())
                    .add(statement);
            byPredicate
                    .computeIfAbsent(statement.predicate(), unused -> new ArrayList<>())
                    .add(statement);
        }
    }

    private static Node absolute(Node node) {
        String iri = node.isURI() ? absolute(node.getURI()) : null;
        return iri == null || iri.equals(node.getURI()) ? node : NodeFactory.createURI(iri);
    }

    private static String absolute(String iri) {
        return Names.escape(iri.replace(RdfInput.BASE, "urn:ontobus:relative:"));
    }
}
