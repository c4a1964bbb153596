package org.ontobus.manet.transcoding;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.loading.ThinLinks;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Thinning;

/**
 * The rules that hold within one node.
 *
 * @param rules those of its own classes, over those of the nodes around it
 * @param kept the only properties of it that go, or none if all do
 * @param classes its classes, with the most general first
 */
record Scope(Map<Property, Thinning> rules, Set<Property> kept, List<EventType> classes) {
    static final Scope OUTSIDE = new Scope(Map.of(), Set.of(), List.of());

    /** A subtype has the longer lineage. The IRI decides among the unrelated, as the order of files must not. */
    private static final Comparator<EventType> GENERAL_FIRST =
            Comparator.<EventType>comparingInt(type -> type.lineage().size()).thenComparing(EventType::iri);

    Scope enter(ThinLinks links, Stream<EventType> types, Set<Property> keptByPlace) {
        List<EventType> sorted = types.distinct().sorted(GENERAL_FIRST).toList();
        Map<Property, Thinning> all = new HashMap<>(rules);
        Set<Property> only = new HashSet<>(keptByPlace);
        for (EventType type : sorted) {
            all.putAll(links.of(type));
            only.addAll(links.kept(type));
        }
        return new Scope(all, only, sorted);
    }

    /** Its own rule, or that of the nearest superproperty that has one. */
    Thinning rule(Property property) {
        return lineage(property)
                .filter(rules::containsKey)
                .max(Comparator.<Property>comparingInt(
                                each -> each.facts().ancestors().size())
                        .thenComparing(Property::iri))
                .map(rules::get)
                .orElseGet(Thinning.Whole::new);
    }

    /** What a node is, its text, and an event's source and life go with it, unless they are omitted by name. */
    boolean omits(Field field) {
        Property property = field.property();
        boolean inherent = property.equals(Property.VALUE)
                || property.equals(Property.TYPE)
                || Provenance.isLink(field)
                || lineage(property).anyMatch(each -> each.lifePart() != null);
        return rule(property) instanceof Thinning.Omit
                || (!kept.isEmpty() && !inherent && lineage(property).noneMatch(kept::contains));
    }

    private static Stream<Property> lineage(Property property) {
        return Stream.concat(Stream.of(property), property.facts().ancestors().stream());
    }
}
