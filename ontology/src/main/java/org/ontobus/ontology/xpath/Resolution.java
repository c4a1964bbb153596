package org.ontobus.ontology.xpath;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.ontology.types.Member;

/**
 * What the names of one filter were taken to mean, each under its place in the filter. It is stored with the
 * subscription and consulted before the ontology, so its keys and entries are a stored format.
 */
public final class Resolution {
    /** Before the IRI of a property. */
    public static final String PROPERTY = "property ";

    /** Before the IRI of a type. */
    public static final String TYPE = "type ";

    /** The name stands for itself: in wildcard content, as a bare word or as a property of the message. */
    public static final String AS_WRITTEN = "as written";

    /** The values are instants. */
    public static final String TIME = "time";

    private final Map<String, List<String>> decisions;

    public Resolution(Map<String, List<String>> earlier) {
        decisions = new HashMap<>(earlier);
    }

    public List<String> decide(String place, Supplier<List<String>> byOntology) {
        return decisions.computeIfAbsent(place, unused -> byOntology.get());
    }

    public boolean hasDecided(String place) {
        return decisions.containsKey(place);
    }

    /** Takes on these decisions, unless one of them goes against an earlier one. */
    public boolean adopt(Map<String, List<String>> others) {
        for (Map.Entry<String, List<String>> other : others.entrySet()) {
            if (!decisions.getOrDefault(other.getKey(), other.getValue()).equals(other.getValue())) {
                return false;
            }
        }
        decisions.putAll(others);
        return true;
    }

    public Map<String, List<String>> decisions() {
        return Map.copyOf(decisions);
    }

    /** The entries for members that a name stands for. */
    public static List<String> entries(List<Member> members) {
        Stream<String> time = members.stream().anyMatch(Member::isTime) ? Stream.of(TIME) : Stream.empty();
        return Stream.concat(
                        members.stream()
                                .map(member -> PROPERTY + member.property().iri())
                                .distinct(),
                        time)
                .toList();
    }

    /** The IRIs among the entries that have this prefix. */
    public static Stream<String> iris(List<String> entries, String prefix) {
        return entries.stream()
                .filter(entry -> entry.startsWith(prefix))
                .map(entry -> entry.substring(prefix.length()));
    }
}
