package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Slot;

/** Takes from the SHACL shapes on shared types which properties a type has, how many values, and of what kind. */
final class SharedShapes {
    private static final String TAGGED = Names.RDF_SYNTAX + "langString";
    private static final List<String> ALTERNATIVES = List.of("sh:or", "sh:xone");
    private static final List<String> SIBLINGS =
            List.of("sh:equals", "sh:disjoint", "sh:lessThan", "sh:lessThanOrEquals");

    private final Statements statements;
    private final Definitions definitions;
    private final Set<List<Object>> visited = new HashSet<>();

    private SharedShapes(Statements statements, Definitions definitions) {
        this.statements = statements;
        this.definitions = definitions;
    }

    static void load(Statements statements, Definitions definitions) {
        SharedShapes shapes = new SharedShapes(statements, definitions);
        for (Stated statement : statements.all()) {
            Node shape = statement.subject();
            if (statements.isTaken(statement) || !statement.predicate().startsWith("sh:")) {
                continue;
            }
            if (statement.predicate().equals("sh:targetClass")
                    && statement.object().isURI()) {
                definitions.classes.add(statement.text());
                shapes.add(statement.text(), shape, true);
            }
            if (definitions.classes.terms().contains(shape.toString())) {
                shapes.add(shape.toString(), shape, true);
            }
        }
    }

    /** A shape that is not {@code binding}, as one branch of a choice is not, only tells that a property may be there. */
    private void add(String owner, Node shape, boolean binding) {
        if (statements.first(shape, "sh:path").isPresent()) {
            addProperty(owner, shape, binding && binds(shape));
        } else {
            addParts(owner, shape, binding && binds(shape));
        }
    }

    private void addParts(String owner, Node shape, boolean binding) {
        if (!visited.add(List.of(owner, shape, binding))) {
            return;
        }
        Stream.of(objects(shape, "sh:property"), objects(shape, "sh:node"), items(shape, List.of("sh:and")))
                .flatMap(List::stream)
                .forEach(part -> add(owner, part, binding));
        Stream.concat(items(shape, ALTERNATIVES).stream(), objects(shape, "sh:qualifiedValueShape").stream())
                .forEach(part -> add(owner, part, false));
        objects(shape, "sh:not").forEach(part -> add(owner, part, false));
    }

    private void addProperty(String owner, Node shape, boolean binding) {
        Stated path = statements.first(shape, "sh:path").orElseThrow();
        SIBLINGS.forEach(name ->
                objects(shape, name).stream().filter(Node::isURI).forEach(other -> place(owner, other.getURI())));
        if (!path.object().isURI()) {
            firstSteps(path.object(), new HashSet<>()).forEach(step -> place(owner, step));
            return;
        }
        String property = path.text();
        if (property.equals(Property.TYPE.iri())) {
            return;
        }
        place(owner, property);
        Set<String> holds = new LinkedHashSet<>();
        addClasses(shape, holds, new HashSet<>());
        String key = shape.toString();
        addParts(key, shape, binding);
        if (definitions.domains.containsKey(key)) {
            holds.add(key);
        }
        List<String> datatypes = binding ? datatypes(shape, new HashSet<>()) : List.of();
        long most = binding ? count(shape, "sh:maxCount", Long.MAX_VALUE) : Long.MAX_VALUE;
        if (most <= 1) {
            Definitions.put(definitions.singleValued, owner, property);
        }
        if (datatypes.contains(TAGGED)) {
            definitions.tagged.add(property);
        }
        definitions
                .slots
                .computeIfAbsent(owner, unused -> new LinkedHashSet<>())
                .add(new Slot(
                        property,
                        binding ? count(shape, "sh:minCount", 0) : 0,
                        most,
                        datatypes,
                        binding ? values(shape) : Concept.anything(),
                        holds,
                        path));
    }

    private void place(String owner, String property) {
        definitions.properties.add(property);
        Definitions.put(definitions.domains, owner, property);
    }

    /** The properties by which a longer path can leave its focus node. */
    private List<String> firstSteps(Node path, Set<Node> seen) {
        if (path.isURI()) {
            return path.getURI().equals(Property.TYPE.iri()) ? List.of() : List.of(path.getURI());
        } else if (!seen.add(path)) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of("rdf:first", "sh:zeroOrMorePath", "sh:oneOrMorePath", "sh:zeroOrOnePath")
                                .flatMap(name -> objects(path, name).stream()),
                        items(path, List.of("sh:alternativePath")).stream())
                .flatMap(inner -> firstSteps(inner, seen).stream())
                .toList();
    }

    private void addClasses(Node shape, Set<String> classes, Set<Node> seen) {
        if (seen.add(shape)) {
            objects(shape, "sh:class").forEach(type -> classes.add(type.toString()));
            Stream.concat(
                            objects(shape, "sh:node").stream(),
                            items(shape, List.of("sh:and", "sh:or", "sh:xone")).stream())
                    .filter(part -> statements.first(part, "sh:path").isEmpty())
                    .forEach(part -> addClasses(part, classes, seen));
        }
    }

    private List<String> datatypes(Node shape, Set<Node> onPath) {
        List<Node> stated = objects(shape, "sh:datatype");
        if (!stated.isEmpty()) {
            return List.of(stated.get(0).toString());
        }
        List<Node> listed = items(shape, List.of("sh:in"));
        if (!listed.isEmpty() && listed.stream().allMatch(Node::isLiteral)) {
            return listed.stream().map(Node::getLiteralDatatypeURI).distinct().toList();
        }
        if (!onPath.add(shape)) {
            return List.of();
        }
        Function<Node, List<String>> ofPart =
                part -> statements.first(part, "sh:path").isPresent() ? List.of() : datatypes(part, onPath);
        List<List<String>> branches =
                items(shape, ALTERNATIVES).stream().map(ofPart).toList();
        List<String> found = !branches.isEmpty() && branches.stream().noneMatch(List::isEmpty)
                ? branches.stream().flatMap(List::stream).distinct().toList()
                : Stream.concat(objects(shape, "sh:node").stream(), items(shape, List.of("sh:and")).stream())
                        .map(ofPart)
                        .filter(each -> !each.isEmpty())
                        .findFirst()
                        .orElse(List.of());
        onPath.remove(shape);
        return found;
    }

    private Concept values(Node shape) {
        List<Concept> parts = new ArrayList<>();
        List<Node> listed = items(shape, List.of("sh:in"));
        if (!listed.isEmpty() && listed.stream().allMatch(Node::isLiteral)) {
            parts.add(new Concept.OneOf(listed));
        }
        for (String facet : List.of("minInclusive", "minExclusive", "maxInclusive", "maxExclusive")) {
            objects(shape, "sh:" + facet).stream()
                    .filter(bound -> bound.isLiteral()
                            && Datatype.of(bound.getLiteralDatatypeURI()).isNumber())
                    .forEach(bound -> parts.add(new Concept.Facet(facet, bound)));
        }
        return new Concept.All(parts);
    }

    private boolean binds(Node shape) {
        return statements.about(shape, "sh:deactivated").stream().noneMatch(Stated::isTrue)
                && statements.about(shape, "sh:severity").stream()
                        .allMatch(each -> each.text().equals(Statements.SHACL + "Violation"));
    }

    private long count(Node shape, String name, long otherwise) {
        return statements
                .first(shape, name)
                .map(Stated::text)
                .filter(text -> text.matches("\\+?\\d{1,18}"))
                .map(Long::parseLong)
                .orElse(otherwise);
    }

    private List<Node> objects(Node shape, String name) {
        return statements.about(shape, name).stream().map(Stated::object).toList();
    }

    private List<Node> items(Node shape, List<String> names) {
        return names.stream()
                .flatMap(name -> objects(shape, name).stream())
                .flatMap(list -> statements.items(list).stream())
                .map(Stated::object)
                .toList();
    }
}
