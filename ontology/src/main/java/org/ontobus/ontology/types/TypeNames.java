package org.ontobus.ontology.types;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;

/** Resolves the names by which people call types: {@code CD}, {@code shop:CD} or a whole IRI. */
@ApiStatus.Internal
public final class TypeNames {
    private final Map<String, EventType> typesByTerm;
    private final Map<String, Set<String>> prefixes;
    private final Map<String, List<String>> termsByName = new HashMap<>();

    TypeNames(Map<String, EventType> typesByTerm, Map<String, Set<String>> prefixes) {
        this.typesByTerm = typesByTerm;
        this.prefixes = prefixes;
        for (String term : typesByTerm.keySet()) {
            termsByName
                    .computeIfAbsent(Names.localName(term), unused -> new ArrayList<>())
                    .add(term);
        }
        for (List<String> namesakes : termsByName.values()) {
            if (!namesakes.stream().allMatch(TypeNames::givesWay)) {
                namesakes.removeIf(TypeNames::givesWay);
            }
        }
    }

    /**
     * Whether this is a core type, such as {@code ob:Incident}, that leaves its short name to any other type of that
     * name. So no schema breaks when the core gains a type.
     */
    public static boolean givesWay(String term) {
        return term.startsWith(Names.CORE) && !term.equals(TypeSystem.BASE_EVENT);
    }

    /** The IRIs of all the classes that the name could mean. */
    public List<String> candidates(String name) {
        int colon = name.indexOf(':');
        if (colon < 0) {
            return termsByName.getOrDefault(name, List.of());
        }
        Stream<String> expanded = prefixes.getOrDefault(name.substring(0, colon), Set.of()).stream()
                .map(stem -> stem + name.substring(colon + 1));
        return Stream.concat(Stream.of(name), expanded)
                .filter(typesByTerm::containsKey)
                .toList();
    }

    /**
     * The IRIs that the name means: one, or several equivalent ones.
     *
     * @throws RefusedException with the candidates, if the name means no type or more than one
     */
    public List<String> resolve(String name) {
        List<String> terms = candidates(name);
        if (terms.isEmpty()) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_TYPE, "no loaded schema has this type")
                    .withFound(name)
                    .withAllowed(nearest(name.substring(name.indexOf(':') + 1))));
        }
        if (terms.size() > 1 && terms.stream().map(typesByTerm::get).distinct().count() > 1) {
            throw new RefusedException(Problem.of(Code.AMBIGUOUS_TYPE, "several types have this name")
                    .withFound(name)
                    .withAllowed(terms.stream().map(this::unambiguous).collect(joining(", "))));
        }
        return terms;
    }

    /** The names of types as a list for a message, those nearest to {@code name} first. */
    public String nearest(String name) {
        return Spelling.nearest(name, termsByName.keySet());
    }

    /** The prefixes that the schema files declare. */
    public Set<String> prefixes() {
        return Collections.unmodifiableSet(prefixes.keySet());
    }

    /** The namespaces that the schema files give a prefix. */
    public Set<String> stems(String prefix) {
        return Collections.unmodifiableSet(prefixes.getOrDefault(prefix, Set.of()));
    }

    private String unambiguous(String term) {
        return prefixes.keySet().stream()
                .map(prefix -> prefix + ":" + Names.localName(term))
                .filter(name -> candidates(name).equals(List.of(term)))
                .findFirst()
                .orElse(term);
    }
}
