package org.ontobus.ontology.reading;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/** What the keys of plain JSON mean at each place, worked out on first use. Safe for any thread. */
final class JsonKeys {
    /**
     * What one key means.
     *
     * @param member its member
     * @param rank its place in the schemas' order
     * @param known whether the schemas allow it here
     */
    record Slot(Member member, int rank, boolean known) {}

    private record Place(Shape shape, Content content, boolean top) {}

    private final TypeSystem types;
    private final Map<Place, Map<String, Slot>> places = new ConcurrentHashMap<>();

    JsonKeys(TypeSystem types) {
        this.types = types;
    }

    /** By local name, second key and IRI. A source schema's own names come first, as they do in its XML. */
    Map<String, Slot> at(Shape shape, Content content, boolean top) {
        return places.computeIfAbsent(new Place(shape, content, top), this::slots);
    }

    /** The property of a key that is not among {@link #at}'s. What no name may hold is percent-encoded, so no two keys meet. */
    Property undeclared(String key, String namespace) {
        if (Names.isName(key)) {
            return types.property(namespace, key);
        }
        return types.property(
                isIri(key)
                        ? Names.escape(key)
                        : Names.stem(namespace)
                                + Names.fragment(key.replace("%", "%25").replace(":", "%3A")));
    }

    /** A colon alone does not make one: {@code geo:lat} is a common way to name a key. */
    static boolean isIri(String text) {
        return Names.hasScheme(text) && (text.startsWith("urn:") || text.indexOf('/') > 0 || text.indexOf('#') > 0);
    }

    private Map<String, Slot> slots(Place place) {
        Map<Property, Integer> ranks = new HashMap<>();
        place.content.children().stream()
                .sorted(Comparator.comparingInt(Declaration::firstRank))
                .forEach(child -> ranks.putIfAbsent(types.property(child.iri()), ranks.size()));
        place.shape.members().forEach(member -> ranks.putIfAbsent(member.property(), ranks.size()));
        Function<Member, Slot> slot =
                member -> new Slot(member, ranks.getOrDefault(member.property(), Integer.MAX_VALUE), true);
        Map<String, Slot> slots = new HashMap<>();
        for (Declaration child : place.content.children()) {
            slots.putIfAbsent(child.name(), slot.apply(place.shape.memberOrUndeclared(types.property(child.iri()))));
        }
        List<Member> members = Stream.concat(
                        place.shape.members().stream(),
                        // Only an event has a life: an "expires" further in is the source's own.
                        types.placeless().stream()
                                .filter(property -> place.top || property.lifePart() == null)
                                .map(place.shape::memberOrUndeclared))
                .toList();
        place.shape.members().forEach(member -> slots.putIfAbsent(member.key(), slot.apply(member)));
        for (Member member : members) {
            Stream.concat(member.property().names(), member.property().facts().terms().stream())
                    .forEach(name -> slots.putIfAbsent(name, slot.apply(member)));
        }
        return slots;
    }
}
