package org.ontobus.ontology.xpath;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/**
 * Where in an event the nodes of an expression can be, as far as the schemas tell.
 *
 * @param path the way here, as the filter wrote it
 * @param shapes what the nodes hold
 * @param document whether one may be the document, whose child is the event's root
 * @param time whether they are dateTimes
 * @param wild whether they are wildcard content
 * @param parent where their parents are, if that is known
 */
record Place(
        String path,
        Set<Shape> shapes,
        boolean document,
        boolean time,
        boolean wild,
        @Nullable Place parent) {
    static final Place DOCUMENT = new Place("", Set.of(), true, false, false, null);

    static Place anywhere(String path, Reach reach) {
        return new Place(path, Reach.within(reach.roots()), true, false, false, null);
    }

    /** The nodes here and all below them. */
    Place orBelow(Reach reach) {
        Set<Shape> start = new LinkedHashSet<>(shapes);
        start.addAll(document ? reach.roots() : Set.of());
        return new Place(path + "/", Reach.within(start), document, false, wild, null);
    }

    Place anyChild(Reach reach) {
        Set<Shape> held = new LinkedHashSet<>(document ? reach.roots() : Set.of());
        members().forEach(member -> held.add(member.shape()));
        boolean open = openness() == Shape.Openness.OPEN;
        held.addAll(open ? Set.of(Shape.UNKNOWN) : Set.of());
        return new Place(path + "/*", held, false, false, wild || (open && held.size() == 1), this);
    }

    Place or(Place other) {
        Set<Shape> both = new LinkedHashSet<>(shapes);
        both.addAll(other.shapes);
        String name = path.equals(other.path)
                ? path
                : "(" + new Digest().add(path).add(other.path).hex(8) + ")";
        return new Place(name, both, document || other.document, time && other.time, wild || other.wild, null);
    }

    Stream<Member> members() {
        return shapes.stream()
                .flatMap(shape -> shape.members().stream())
                .filter(member -> !member.property().equals(Property.VALUE));
    }

    List<Member> named(String name) {
        return shapes.stream()
                .flatMap(shape -> shape.named(name).stream())
                .filter(member -> !member.property().equals(Property.VALUE))
                .toList();
    }

    Shape.Openness openness() {
        return shapes.stream()
                .map(Shape::openness)
                .max(Comparator.naturalOrder())
                .orElse(Shape.Openness.CLOSED);
    }
}
