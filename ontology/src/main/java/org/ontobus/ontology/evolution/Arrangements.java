package org.ontobus.ontology.evolution;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Automaton;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;

/** Looks for a run of elements that one content allows and another's exact model does not, such as two branches of a new choice. */
final class Arrangements {
    private static final int MAX_STATES = 2000;

    private final Content before;
    private final Automaton after;

    /** For each earlier child, its symbol now; -1 for an attribute, or one that is gone. */
    private final int[] symbols;

    private record Reached(Automaton.State before, Automaton.State after) {}

    private Arrangements(Content before, Content after, Automaton exact) {
        this.before = before;
        this.after = exact;
        List<String> names = after.children().stream().map(ContentDiff::key).toList();
        this.symbols = before.children().stream()
                .mapToInt(child -> child.attribute() ? -1 : names.indexOf(ContentDiff.key(child)))
                .toArray();
    }

    /** The names of such a run, or of its beginning. */
    static Optional<List<String>> lost(Content before, Content after) {
        Automaton exact = after.automaton();
        if (exact == null) {
            return Optional.empty();
        }
        Arrangements search = new Arrangements(before, after, exact);
        Automaton earlier = before.automaton();
        return (earlier == null ? search.amongPairs() : search.sideBySide(earlier))
                .map(run -> run.stream()
                        .map(index -> before.children().get(index).name())
                        .toList());
    }

    /** Whether a document may have one child somewhere before another, which the branches of a choice may not. */
    static boolean mayPrecede(Content content, Declaration first, Declaration second) {
        Automaton exact = content.automaton();
        if (exact == null) {
            return true;
        }
        int one = content.children().indexOf(first);
        int other = content.children().indexOf(second);
        Set<Automaton.State> anywhere = reachable(exact, List.of(exact.start()));
        Set<Automaton.State> later =
                reachable(exact, anywhere.stream().map(state -> state.next(one)).toList());
        return Math.max(anywhere.size(), later.size()) >= MAX_STATES
                || later.stream().anyMatch(state -> !state.next(other).isStuck());
    }

    private static Set<Automaton.State> reachable(Automaton exact, List<Automaton.State> from) {
        Set<Automaton.State> found = new HashSet<>();
        Deque<Automaton.State> open = new ArrayDeque<>(from);
        while (!open.isEmpty() && found.size() < MAX_STATES) {
            Automaton.State state = open.remove();
            if (!state.isStuck() && found.add(state)) {
                IntStream.range(0, exact.symbols()).mapToObj(state::next).forEach(open::add);
            }
        }
        return found;
    }

    private Optional<List<Integer>> sideBySide(Automaton earlier) {
        Reached start = new Reached(earlier.start(), after.start());
        Map<Reached, List<Integer>> runs = new HashMap<>(Map.of(start, List.of()));
        Deque<Reached> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty() && runs.size() < MAX_STATES) {
            Reached at = open.remove();
            List<Integer> run = Objects.requireNonNull(runs.get(at));
            if (at.after.isStuck() || (at.before.accepts() && !at.after.accepts())) {
                return Optional.of(run);
            }
            for (int child = 0; child < symbols.length; child++) {
                if (symbols[child] >= 0 && !at.before.next(child).isStuck()) {
                    Reached next = new Reached(at.before.next(child), at.after.next(symbols[child]));
                    if (!runs.containsKey(next)) {
                        runs.put(
                                next,
                                Stream.concat(run.stream(), Stream.of(child)).toList());
                        open.add(next);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Without an exact model, any two children may come together, in their declared order and with all that is required. */
    private Optional<List<Integer>> amongPairs() {
        for (int first = 0; first < symbols.length; first++) {
            for (int second = first; second < symbols.length; second++) {
                int[] counts = new int[symbols.length];
                counts[first]++;
                counts[second] = Math.min(
                        counts[second] + 1, before.children().get(second).max());
                Presence.fill(before.model().required(), counts, false);
                List<Integer> run = IntStream.range(0, symbols.length)
                        .filter(child -> symbols[child] >= 0)
                        .boxed()
                        .flatMap(child -> Collections.nCopies(counts[child], child).stream())
                        .toList();
                Automaton.State state = after.start();
                for (int child : run) {
                    state = state.next(symbols[child]);
                }
                if (!state.accepts()) {
                    return Optional.of(run);
                }
            }
        }
        return Optional.empty();
    }
}
