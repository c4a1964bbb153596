package org.ontobus.ontology.xpath;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/** All that a subscription to one type can meet, by the schemas. Safe for any thread. */
public final class Reach {
    final TypeSystem ontology;
    private final Set<EventType> subtypes;
    private final Set<Shape> roots;

    public Reach(TypeSystem ontology, EventType type) {
        this.ontology = ontology;
        this.subtypes = ontology.qualifying(type);
        this.roots = subtypes.stream().map(EventType::shape).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether its events have room for names that no schema declares. */
    public boolean hasWildcards() {
        return within(roots).stream().anyMatch(shape -> shape.openness() != Shape.Openness.CLOSED);
    }

    Set<Shape> roots() {
        return roots;
    }

    /** The shapes of the events that have one of these types as well; failing any, of those types themselves. */
    Set<Shape> roots(Set<EventType> types) {
        Set<EventType> wanted = types.stream()
                .flatMap(type -> ontology.qualifying(type).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Shape> both = shapes(subtypes.stream().filter(wanted::contains));
        return both.isEmpty() ? shapes(wanted.stream()) : both;
    }

    boolean overlaps(EventType type) {
        return !Collections.disjoint(subtypes, ontology.qualifying(type));
    }

    /** These shapes, and all within them. */
    static Set<Shape> within(Set<Shape> start) {
        Set<Shape> found = new LinkedHashSet<>(start);
        Deque<Shape> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            open.remove().members().stream()
                    .map(Member::shape)
                    .filter(found::add)
                    .forEach(open::add);
        }
        return found;
    }

    private static Set<Shape> shapes(Stream<EventType> types) {
        return types.map(EventType::shape).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
