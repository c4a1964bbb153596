package org.ontobus.ontology.evolution;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Walks two recursive schemas side by side. Each pair of places is compared once, however many types hold it, and is
 * reported for a type under the shortest path to it.
 *
 * @param <T> a place, known by its identity
 */
final class PairWalk<T> {
    /** The two forms of one place. */
    record Pair<T>(T before, T after) {}

    /** What differs at a place itself, and the places within it, by their steps. */
    record Compared<T>(List<Finding> findings, Map<String, Pair<T>> within) {
        Compared() {
            this(new ArrayList<>(), new LinkedHashMap<>());
        }
    }

    private final BiFunction<T, T, Compared<T>> compare;
    private final Map<Pair<T>, Compared<T>> compared = new HashMap<>();

    PairWalk(BiFunction<T, T, Compared<T>> compare) {
        this.compare = compare;
    }

    List<Finding> from(T before, T after) {
        List<Finding> findings = new ArrayList<>();
        Set<Pair<T>> seen = new HashSet<>(Set.of(new Pair<>(before, after)));
        Deque<Map.Entry<String, Pair<T>>> open = new ArrayDeque<>(List.of(Map.entry("", new Pair<>(before, after))));
        while (!open.isEmpty()) {
            Map.Entry<String, Pair<T>> at = open.remove();
            Compared<T> here = compared.computeIfAbsent(at.getValue(), pair -> compare.apply(pair.before, pair.after));
            here.findings.forEach(finding -> findings.add(finding.under(at.getKey())));
            here.within.forEach((step, pair) -> {
                if (seen.add(pair)) {
                    open.add(Map.entry(at.getKey() + step, pair));
                }
            });
        }
        return findings;
    }
}
