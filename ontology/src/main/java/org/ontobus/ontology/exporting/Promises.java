package org.ontobus.ontology.exporting;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Requirement;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/**
 * What the SHACL shapes of a type and its ancestors promise of every event that is delivered.
 *
 * @param required the properties that have a value
 * @param datatypes the datatype of each value
 * @param listed the strings of which each value is one
 */
record Promises(Set<Property> required, Map<Property, ValueType> datatypes, Map<Property, List<String>> listed) {
    static final Promises NONE = new Promises(Set.of(), Map.of(), Map.of());

    static Promises of(EventType type, TypeSystem types, Statements statements) {
        Promises promises = new Promises(new HashSet<>(), new HashMap<>(), new HashMap<>());
        // The shapes of an imported schema bind only its own documents.
        List<Node> classes = type.lineage().stream()
                .flatMap(each -> each.terms().stream())
                .filter(term -> types.source(term) == null)
                .map(NodeFactory::createURI)
                .toList();
        Stream.concat(
                        classes.stream(),
                        statements.with("sh:targetClass").stream()
                                .filter(target -> classes.contains(target.object()))
                                .map(Stated::subject))
                .filter(shape -> binds(shape, statements))
                .flatMap(shape -> statements.about(shape, "sh:property").stream())
                .map(Stated::object)
                .filter(shape -> binds(shape, statements))
                .forEach(shape -> statements
                        .first(shape, "sh:path")
                        .filter(path -> path.object().isURI())
                        .ifPresent(path -> promises.add(types.property(path.text()), shape, statements)));
        return promises;
    }

    /** The children without which a source's content is refused, but for those that nil may stand for. */
    static List<Declaration> required(Content content) {
        return always(content.model().required())
                .map(content.children()::get)
                .filter(child -> !child.nillable())
                .toList();
    }

    private static Stream<Integer> always(Requirement requirement) {
        if (requirement instanceof Requirement.Child child && child.min() > 0) {
            return Stream.of(child.index());
        }
        return requirement instanceof Requirement.All all && all.min() > 0
                ? all.parts().stream().flatMap(Promises::always)
                : Stream.empty();
    }

    private void add(Property property, Node shape, Statements statements) {
        if (statements
                .first(shape, "sh:minCount")
                .filter(count -> count.text().matches("\\+?0*[1-9]\\d*"))
                .isPresent()) {
            required.add(property);
        }
        statements
                .first(shape, "sh:datatype")
                .map(datatype -> ValueType.builtIn(datatype.text()))
                .ifPresent(datatype -> datatypes.put(property, datatype));
        statements.first(shape, "sh:in").ifPresent(list -> {
            List<Node> items =
                    statements.items(list.object()).stream().map(Stated::object).toList();
            if (!items.isEmpty()
                    && items.stream()
                            .allMatch(item -> item.isLiteral()
                                    && Datatype.of(item.getLiteralDatatypeURI()).isPlain())) {
                listed.putIfAbsent(
                        property,
                        items.stream()
                                .map(Node::getLiteralLexicalForm)
                                .distinct()
                                .toList());
            }
        });
    }

    private static boolean binds(Node shape, Statements statements) {
        return statements.about(shape, "sh:deactivated").stream().noneMatch(Stated::isTrue)
                && statements.about(shape, "sh:severity").stream()
                        .allMatch(severity -> severity.text().equals(Statements.SHACL + "Violation"));
    }
}
