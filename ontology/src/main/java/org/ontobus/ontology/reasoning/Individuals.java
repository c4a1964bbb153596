package org.ontobus.ontology.reasoning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** What the ontology itself says of named things, such as the members of a code list, which events refer to by IRI. */
final class Individuals {
    private final Map<String, List<Field>> fields = new HashMap<>();

    Individuals(Rules rules) {
        TypeSystem types = rules.types;
        for (Stated statement : types.axioms().shared) {
            Property property = types.property(Statements.fullName(statement.predicate()));
            Node object = statement.object();
            if (!statement.subject().isURI() || object.isBlank()) {
                continue;
            }
            Stream.concat(Stream.of(property), property.facts().ancestors().stream())
                    .filter(each -> each.equals(Property.TYPE)
                            ? !Statements.isShort(Statements.shortName(statement.text()))
                            : rules.effects.containsKey(each))
                    .forEach(each -> fields.computeIfAbsent(statement.subject().getURI(), unused -> new ArrayList<>())
                            .add(EventNodes.field(each, object)));
        }
    }

    List<Field> about(String iri) {
        return fields.getOrDefault(iri, List.of());
    }
}
