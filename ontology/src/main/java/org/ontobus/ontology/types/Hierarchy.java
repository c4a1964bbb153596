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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;

/** Classes, or properties, under "is a kind of". Terms that are each other's ancestors are equivalent. */
@ApiStatus.Internal
public final class Hierarchy {
    private final Map<String, Set<String>> parents = new LinkedHashMap<>();
    private final Map<String, Problem> places = new HashMap<>();
    private final List<Edge> stated = new ArrayList<>();

    private record Edge(String term, String parent, Stated place) {}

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

    /** A parent that a statement names in so many words, and so is not meant to be an equivalent. */
    public void addStatedParent(String term, String parent, Stated place) {
        addParent(term, parent);
        stated.add(new Edge(term, parent, place));
    }

    public void addEquivalent(String term, String other, String file, int line) {
        addParent(term, other);
        addParent(other, term);
        places.putIfAbsent(term, Problem.of(Code.BAD_SCHEMA, "").in(file).at(line));
    }

    /** One problem for each set of terms that are below each other. */
    public List<Problem> cycles() {
        List<Problem> cycles = new ArrayList<>();
        Set<String> reported = new HashSet<>();
        for (Edge edge : stated) {
            if (!reported.contains(edge.term) && closesCycle(edge)) {
                atOrAbove(edge.term).stream()
                        .filter(other -> atOrAbove(other).contains(edge.term))
                        .forEach(reported::add);
                cycles.add(cycle(edge));
            }
        }
        return cycles;
    }

    /** To say of a term that it is below itself, or below what is said to be its equivalent, only repeats what holds. */
    private boolean closesCycle(Edge edge) {
        boolean equivalent = (places.containsKey(edge.term) || places.containsKey(edge.parent))
                && parents.getOrDefault(edge.parent, Set.of()).contains(edge.term)
                && stated.stream().noneMatch(back -> back.term.equals(edge.parent) && back.parent.equals(edge.term));
        return !edge.term.equals(edge.parent)
                && !equivalent
                && atOrAbove(edge.parent).contains(edge.term);
    }

    private Problem cycle(Edge edge) {
        Map<String, String> reachedFrom = new HashMap<>(Map.of(edge.parent, edge.term));
        Deque<String> open = new ArrayDeque<>(List.of(edge.parent));
        while (!reachedFrom.containsKey(edge.term)) {
            String term = open.remove();
            parents.getOrDefault(term, Set.of()).stream()
                    .filter(parent -> reachedFrom.putIfAbsent(parent, term) == null)
                    .forEach(open::add);
        }
        Deque<String> chain = new ArrayDeque<>(List.of(Names.localName(edge.term)));
        String term = edge.term;
        do {
            term = requireNonNull(reachedFrom.get(term));
            chain.addFirst(Names.localName(term));
        } while (!term.equals(edge.term));
        return edge.place.place(Problem.of(
                Code.CYCLE,
                edge.place.predicate() + " goes in a circle, which makes the terms one: " + String.join(" < ", chain)));
    }

    /** The groups, each after all its ancestors. A group with no single name for output is reported. */
    List<Group> groups(Definitions definitions, Report report) {
        Map<String, Set<String>> above = new HashMap<>();
        parents.keySet().forEach(term -> above.put(term, atOrAbove(term)));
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
                String canonical = choose(same, definitions, report);
                Set<String> terms = new LinkedHashSet<>(List.of(canonical));
                terms.addAll(same);
                groups.add(new Group(canonical, Collections.unmodifiableSet(terms), ancestors));
            }
        }
        groups.sort(Comparator.comparingInt(group -> group.ancestors().size()));
        return groups;
    }

    /** The term and all its ancestors, nearest first. */
    public Set<String> atOrAbove(String start) {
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

    private String choose(List<String> same, Definitions definitions, Report report) {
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
        Optional<Edge> circular = stated.stream()
                .filter(edge -> same.contains(edge.term) && closesCycle(edge))
                .findFirst();
        if (circular.isPresent()) {
            report.error(cycle(circular.get()));
            return same.get(0);
        }
        Problem place = same.stream()
                .map(places::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Problem.of(Code.BAD_SCHEMA, ""));
        String listed = same.stream().map(term -> "<" + term + ">").collect(joining(", "));
        report.error(Problem.of(
                        Code.BAD_SCHEMA,
                        listed + " are equivalent, and nothing says which one output should use; mark exactly one with"
                                + " ob:preferred true, or load the source schema that the others come from")
                .in(place.file())
                .at(place.line()));
        return same.get(0);
    }
}
