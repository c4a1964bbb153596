package org.ontobus.ontology.evolution;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;

/** What an ontology's statements say of its types, as texts that do not depend on files, order or blank nodes' labels. */
final class Descriptions {
    private static final Set<String> OTHER_TARGETS =
            Set.of("sh:targetNode", "sh:targetSubjectsOf", "sh:targetObjectsOf");
    private static final Set<String> NO_CONSTRAINT = Set.of(
            "sh:path",
            "sh:targetClass",
            "sh:name",
            "sh:description",
            "sh:message",
            "sh:order",
            "sh:group",
            "sh:defaultValue",
            "sh:severity",
            "sh:deactivated");

    /** Of a shape that stands for an XSD, all else is compared as its content. */
    private static final Set<String> BEYOND_XSD = Set.of(
            "sh:lessThan",
            "sh:lessThanOrEquals",
            "sh:equals",
            "sh:disjoint",
            "sh:uniqueLang",
            "sh:languageIn",
            "sh:sparql");

    private final Statements statements;
    private final Map<Node, List<Node>> shapesByTarget = new HashMap<>();

    /**
     * One SHACL constraint.
     *
     * @param path the way to the values that it binds, or empty for the event
     * @param property the IRI of that way's last step, or empty
     * @param parameter such as {@code sh:minCount}
     * @param values its value, or the members of its list
     */
    record Constraint(String path, String property, String parameter, List<String> values) {}

    Descriptions(Statements statements) {
        this.statements = statements;
        statements.with("sh:targetClass").forEach(target -> target(target.object(), target.subject()));
        // These shapes can bind an event of any type.
        OTHER_TARGETS.stream()
                .sorted()
                .flatMap(kind -> statements.with(kind).stream())
                .forEach(target -> target(NodeFactory.createURI(Names.CORE + "BaseEvent"), target.subject()));
    }

    /** The expressions that say which events have the type. */
    Set<String> definition(EventType type) {
        return said(
                type,
                each -> Set.of("owl:intersectionOf", "owl:unionOf").contains(each.predicate())
                        || (each.predicate().equals("owl:equivalentClass")
                                && each.object().isBlank()));
    }

    /** The IRIs of the types that it says it is disjoint with. */
    Set<String> disjoint(EventType type) {
        return about(type)
                .filter(each -> each.predicate().equals("owl:disjointWith"))
                .map(Stated::text)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The mappings from this very type. */
    List<Node> mappings(EventType type) {
        return statements.with("ob:from").stream()
                .filter(from -> type.terms().contains(from.text()))
                .map(Stated::subject)
                .distinct()
                .toList();
    }

    /** All that is said of a node, whether or not it has a name. */
    String whole(Node node) {
        return inside(node, new HashSet<>(Set.of(node)));
    }

    /** All else that is said of it, but for its shape. */
    Set<String> remarks(EventType type) {
        return said(
                type,
                each -> !each.predicate().startsWith("sh:") && !each.predicate().equals("rdf:type"));
    }

    /** The constraints whose violation refuses an event of the type, without those of its ancestors. */
    Set<Constraint> constraints(EventType type) {
        Set<Constraint> constraints = new LinkedHashSet<>();
        for (String term : type.terms()) {
            Node node = NodeFactory.createURI(term);
            Stream.concat(Stream.of(node), shapesByTarget.getOrDefault(node, List.of()).stream())
                    .forEach(shape -> collect(shape, "", "", isOfSource(shape), new HashSet<>(), constraints));
        }
        return constraints;
    }

    private boolean isOfSource(Node shape) {
        return statements.about(shape, "rdf:type").stream()
                .anyMatch(each -> Statements.shortName(each.text()).matches("ob:(RootElement|SourceShape)"));
    }

    private void collect(
            Node shape,
            String parentPath,
            String parentProperty,
            boolean ofSource,
            Set<Node> seen,
            Set<Constraint> constraints) {
        boolean refuses =
                statements.first(shape, "sh:deactivated").filter(Stated::isTrue).isEmpty()
                        && statements
                                .first(shape, "sh:severity")
                                .filter(severity -> !severity.text().endsWith("#Violation"))
                                .isEmpty();
        if (!refuses || !seen.add(shape)) {
            return;
        }
        Optional<Node> step = statements.first(shape, "sh:path").map(Stated::object);
        String path = parentPath
                + step.map(node -> "/" + (node.isURI() ? Names.localName(node.getURI()) : text(node, new HashSet<>())))
                        .orElse("");
        String property = step.map(node -> node.isURI() ? node.getURI() : "").orElse(parentProperty);
        for (Stated each : statements.about(shape)) {
            String parameter = each.predicate();
            if (parameter.equals("sh:property") || parameter.equals("sh:node")) {
                // From an event's root, that leads to its own content and no further.
                if (!ofSource || parameter.equals("sh:property") || path.isEmpty()) {
                    collect(each.object(), path, property, ofSource, seen, constraints);
                }
            } else if ((!ofSource || BEYOND_XSD.contains(parameter))
                    && parameter.startsWith("sh:")
                    && !NO_CONSTRAINT.contains(parameter)
                    && !OTHER_TARGETS.contains(parameter)) {
                List<Stated> items = statements.items(each.object());
                constraints.add(new Constraint(
                        path,
                        property,
                        parameter,
                        (items.isEmpty() ? List.of(each) : items)
                                .stream()
                                        .map(item -> item.object().isLiteral()
                                                ? item.text()
                                                : text(item.object(), new HashSet<>()))
                                        .sorted()
                                        .toList()));
            }
        }
    }

    private void target(Node type, Node shape) {
        shapesByTarget.computeIfAbsent(type, unused -> new ArrayList<>()).add(shape);
    }

    private Stream<Stated> about(EventType type) {
        return type.terms().stream().flatMap(term -> statements.about(NodeFactory.createURI(term)).stream());
    }

    private Set<String> said(EventType type, Predicate<Stated> wanted) {
        return about(type)
                .filter(wanted)
                .map(each -> each.predicate() + " " + text(each.object(), new HashSet<>()))
                .collect(Collectors.toSet());
    }

    /** A blank node, or a named shape or part of a mapping, goes by all that is said of it. */
    private String text(Node node, Set<Node> open) {
        if (node.isLiteral()) {
            return node.toString();
        }
        boolean shape = statements.about(node).stream()
                        .anyMatch(each -> each.predicate().matches("(sh|ob):.*|rdf:first"))
                && statements.about(node, "rdf:type").stream()
                        .noneMatch(each -> each.text().endsWith("#Class"))
                && !isOfSource(node);
        if ((node.isURI() && !shape) || !open.add(node)) {
            return node.isURI() ? Statements.shortName(node.getURI().replace(Names.XSD_TYPES, "xsd:")) : "[]";
        }
        return inside(node, open);
    }

    private String inside(Node node, Set<Node> open) {
        List<Stated> items = statements.items(node);
        return items.isEmpty()
                ? statements.about(node).stream()
                        .filter(each -> !each.predicate()
                                .matches("rdf:type|rdfs:label|rdfs:comment|sh:name|sh:description|sh:message"))
                        .sorted(Comparator.comparing(Stated::predicate))
                        .map(each -> each.predicate() + " " + text(each.object(), open))
                        .sorted()
                        .collect(joining("; ", "[", "]"))
                : items.stream().map(item -> text(item.object(), open)).collect(joining(" ", "(", ")"));
    }
}
