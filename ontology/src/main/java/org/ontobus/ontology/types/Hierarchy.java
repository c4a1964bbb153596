package org.ontobus.ontology.types;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;

/** Classes, or properties, under "is a kind of". Terms that are each other's ancestors are equivalent. */
public final class Hierarchy {
    private final Map<String, Set<String>> parents = new LinkedHashMap<>();
    private final Map<String, Problem> places = new HashMap<>();

    /**
     * Equivalent terms.
     *
     * @param canonical the one that output uses
     * @param terms all of them, with that one first
     * @param ancestors the terms above them
     */
    record Group(String canonical, Set<String> terms, Set<String> ancestors) {}

    public Set<String> terms() {
        return Collections.unmodifiableSet(parents.keySet());
    }

    public void add(String term) {
        parents.computeIfAbsent(term, unused -> new LinkedHashSet<>());
    }

    public void addParent(String term, String parent) {
        add(term);
        add(parent);
        requireNonNull(parents.get(term)).add(parent);
    }

    public void addEquivalent(String term, String other, String file, int line) {
        addParent(term, other);
        addParent(other, term);
        places.putIfAbsent(term, Problem.of(Code.BAD_SCHEMA, "").in(file).at(line));
    }

    /** The groups, each after all its ancestors. */
    List<Group> groups(Definitions definitions) {
        Map<String, Set<String>> above = new HashMap<>();
        parents.keySet().forEach(term -> above.put(term, reachable(term)));
        Set<String> placed = new HashSet<>();
        List<Group> groups = new ArrayList<>();
        for (String term : parents.keySet()) {
            if (!placed.contains(term)) {
                Set<String> ancestors = new LinkedHashSet<>(requireNonNull(above.get(term)));
                List<String> same = ancestors.stream()
                        .filter(other -> requireNonNull(above.get(other)).contains(term))
                        .toList();
                same.forEach(ancestors::remove);
                placed.addAll(same);
                String canonical = choose(same, definitions);
                Set<String> terms = new LinkedHashSet<>(List.of(canonical));
                terms.addAll(same);
                groups.add(new Group(canonical, Collections.unmodifiableSet(terms), ancestors));
            }
        }
        groups.sort(Comparator.comparingInt(group -> group.ancestors().size()));
        return groups;
    }

    private Set<String> reachable(String start) {
        Set<String> seen = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            String term = open.remove();
            if (seen.add(term)) {
                open.addAll(parents.getOrDefault(term, Set.of()));
            }
        }
        return seen;
    }

    private String choose(List<String> same, Definitions definitions) {
        if (same.size() == 1) {
            return same.get(0);
        }
        // A mapping may name an element that its schema leaves undeclared, which the namespace gives away.
        List<Predicate<String>> rules = List.of(
                term -> term.startsWith(Names.CORE),
                definitions.preferred::contains,
                term -> !definitions.sourceStems.contains(Names.stemOf(term)),
                term -> !definitions.sourceTerms.contains(term));
        for (Predicate<String> rule : rules) {
            List<String> chosen = same.stream().filter(rule).toList();
            if (chosen.size() == 1) {
                return chosen.get(0);
            } else if (chosen.size() > 1) {
                break;
            }
        }
        Problem place = same.stream()
                .map(places::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Problem.of(Code.BAD_SCHEMA, ""));
        String listed = same.stream().map(term -> "<" + term + ">").collect(joining(", "));
        throw new RefusedException(Problem.of(
                        Code.BAD_SCHEMA,
                        listed + " are equivalent, and nothing says which one output should use; mark exactly one with"
                                + " ob:preferred true, or load the source schema that the others come from")
                .in(place.file())
                .at(place.line()));
    }
}
