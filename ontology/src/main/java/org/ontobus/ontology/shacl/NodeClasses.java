package org.ontobus.ontology.shacl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.reasoning.Reasoner;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/**
 * The classes that shapes see a node in. An event is in all its types. Another node is in those that it or the
 * ontology states; a nested node of which none is stated is in the range of its property, since XML and JSON cannot
 * state one. Following every domain and range, as the reasoner does, would make {@code sh:class} pass whatever it is given.
 */
final class NodeClasses {
    private final TypeSystem types;
    private final Reasoner reasoner;
    private final Map<Property, List<String>> ranges = new HashMap<>();
    private final Set<Property> leadingToTargets = new HashSet<>();

    /** The defined classes that shapes name, which a node is in by what it holds. */
    private final Set<EventType> defined = new LinkedHashSet<>();

    NodeClasses(TypeSystem types, Reasoner reasoner) {
        this.types = types;
        this.reasoner = reasoner;
        for (Property property : types.properties()) {
            List<EventType> range = reasoner.rangeOf(property);
            if (!range.isEmpty()) {
                ranges.put(property, range.stream().map(EventType::iri).toList());
            }
        }
    }

    /** Notes, while shapes are compiled, that one names this class. */
    void named(String iri) {
        EventType type = types.typeWithIri(iri);
        if (type != null) {
            types.subtypes(type).stream().filter(types::isDefined).forEach(defined::add);
        }
    }

    /** Notes, once shapes are compiled, the types that they target. */
    void targeted(Set<EventType> targets) {
        ranges.forEach((property, range) -> {
            if (range.stream().map(types::type).anyMatch(targets::contains)) {
                leadingToTargets.add(property);
            }
        });
    }

    /** Whether a node below this one can be in a class that a shape targets. */
    boolean anyWithin(Field node) {
        for (Field child : node.children()) {
            if (child.isNode()
                    && (!defined.isEmpty()
                            || !child.lexical().isEmpty()
                            || leadingToTargets.contains(child.property())
                            || anyWithin(child))) {
                return true;
            } else if (child.property().equals(Property.TYPE)) {
                return true;
            }
        }
        return false;
    }

    OfEvent of(EventNodes nodes) {
        return new OfEvent(nodes);
    }

    /** The classes within one event. Used by one thread. */
    final class OfEvent {
        private final EventNodes nodes;
        private @Nullable BiPredicate<Field, EventType> membership;

        private OfEvent(EventNodes nodes) {
            this.nodes = nodes;
        }

        boolean isIn(Field field, String iri) {
            EventType wanted = types.typeWithIri(iri);
            for (String direct : direct(field)) {
                EventType type = wanted == null ? null : types.typeWithIri(direct);
                if (direct.equals(iri) || (type != null && wanted != null && type.isA(wanted))) {
                    return true;
                }
            }
            return false;
        }

        /** The IRIs of its classes, without all that lie above them. */
        List<String> direct(Field mention) {
            if (EventNodes.isLiteral(mention)) {
                return List.of();
            }
            Field field = nodes.described(mention);
            List<String> found = new ArrayList<>(0);
            // An xsi:type picks among a source's contents, and says nothing against the range.
            int variants = 0;
            for (Field child : field.children()) {
                if (child.property().equals(Property.TYPE) && !EventNodes.isLiteral(child)) {
                    found.add(child.lexical());
                    variants += child.role() == Field.Role.ATTRIBUTE ? 1 : 0;
                }
            }
            if (nodes.isRoot(field)) {
                EventType own = nodes.event().type();
                found.add(own.iri());
                nodes.event().types().stream().filter(type -> !own.isA(type)).forEach(type -> found.add(type.iri()));
                return found;
            }
            found.addAll(reasoner.statedTypes(field.lexical()));
            nodes.typesBehind(field).forEach(type -> found.add(type.iri()));
            if (found.size() == variants && field.isNode()) {
                found.addAll(ranges.getOrDefault(field.property(), List.of()));
            }
            for (EventType type : defined) {
                membership = membership == null ? reasoner.membership(nodes) : membership;
                if (membership.test(field, type)) {
                    found.add(type.iri());
                }
            }
            return found;
        }

        /** The IRIs of the classes that are equivalent to this one or above it. */
        Stream<String> above(String iri) {
            EventType type = types.typeWithIri(iri);
            return type == null
                    ? Stream.empty()
                    : type.lineage().stream()
                            .flatMap(each -> each.terms().stream())
                            .filter(term -> !term.equals(iri));
        }
    }
}
