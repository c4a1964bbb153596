package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Requirement;

/** Finds what one content requires and another does not, by holding it against the least documents that the other allows. */
final class Presence {
    private Presence() {}

    /** What {@code strict} misses in documents of {@code lax}; each entry lists the children of which one would do. */
    static Set<List<Declaration>> newlyRequired(Content lax, Content strict) {
        Set<List<Declaration>> missing = new LinkedHashSet<>();
        List<String> names = strict.children().stream().map(ContentDiff::key).toList();
        int[] places = lax.children().stream()
                .map(ContentDiff::key)
                .mapToInt(names::indexOf)
                .toArray();
        if (lax.model().required().equals(strict.model().required())
                && IntStream.range(0, places.length).allMatch(i -> places[i] == i)) {
            return missing;
        }
        for (int wanted = -1; wanted < places.length; wanted++) {
            for (boolean last : new boolean[] {false, true}) {
                int[] counts = new int[places.length];
                if (wanted >= 0) {
                    counts[wanted] = 1;
                }
                fill(lax.model().required(), counts, last);
                int[] moved = new int[names.size()];
                IntStream.range(0, places.length)
                        .filter(i -> places[i] >= 0)
                        .forEach(i -> moved[places[i]] = counts[i]);
                strict.model()
                        .required()
                        .check(
                                moved,
                                indexes -> missing.add(indexes.stream()
                                        .map(strict.children()::get)
                                        .toList()));
            }
        }
        return missing;
    }

    /** Adds children until nothing is missing, taking of each choice the first branch or the last. */
    static void fill(Requirement required, int[] counts, boolean last) {
        List<List<Integer>> missing = new ArrayList<>();
        do {
            missing.clear();
            required.check(counts, missing::add);
            missing.removeIf(List::isEmpty);
            missing.stream().findFirst().ifPresent(choice -> counts[choice.get(last ? choice.size() - 1 : 0)]++);
        } while (!missing.isEmpty());
    }
}
