package org.ontobus.subscription.conformance;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;

/**
 * Looks for a way to put a different IRI in place of each blank node of the expected graph, such that it becomes the
 * actual graph or a part of it. Jena's isomorphism will not do: it pairs blank nodes only with blank nodes, which events
 * do not have, and it knows no subsets.
 */
final class GraphMatch {
    enum Verdict {
        SAME,
        DIFFERENT,
        UNDECIDED
    }

    /** The search is exponential at worst, where many nodes cannot be told apart. */
    private static final int MAX_STEPS = 2_000_000;

    private final Triples expected;
    private final Triples actual;
    private final Map<Node, Set<Node>> candidates = new LinkedHashMap<>();
    private final Map<Node, Node> binding = new HashMap<>();
    private final Set<Node> taken = new HashSet<>();

    private GraphMatch(Triples expected, Triples actual) {
        this.expected = expected;
        this.actual = actual;
    }

    static Verdict of(Triples expected, Triples actual, boolean whole) {
        boolean sizeFits = whole ? expected.all.size() == actual.all.size() : expected.all.size() <= actual.all.size();
        if (!sizeFits || !expected.all.stream().filter(GraphMatch::isGround).allMatch(actual.all::contains)) {
            return Verdict.DIFFERENT;
        }
        GraphMatch match = new GraphMatch(expected, actual);
        return match.narrow(whole) ? match.search(match.neighboursTogether()) : Verdict.DIFFERENT;
    }

    /** Leaves each blank node only the candidates whose every statement has a counterpart; false if too few are left. */
    private boolean narrow(boolean whole) {
        List<Node> nodes = actual.unnamedIn(expected);
        for (Node blank : expected.blankNodes()) {
            Set<Node> fitting = new LinkedHashSet<>(nodes);
            fitting.removeIf(node -> whole
                    && (actual.from(node).size() != expected.from(blank).size()
                            || actual.to(node).size() != expected.to(blank).size()));
            candidates.put(blank, fitting);
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Map.Entry<Node, Set<Node>> each : candidates.entrySet()) {
                Node blank = each.getKey();
                List<Node> unfit = each.getValue().stream()
                        .filter(node -> !covers(expected.from(blank), actual.from(node))
                                || !covers(expected.to(blank), actual.to(node)))
                        .toList();
                unfit.forEach(each.getValue()::remove);
                changed |= !unfit.isEmpty();
            }
        }
        Map<Set<Node>, Integer> rivals = new HashMap<>();
        return candidates.values().stream()
                .allMatch(fitting -> rivals.merge(fitting, 1, Integer::sum) <= fitting.size());
    }

    private boolean covers(List<Triple> wanted, List<Triple> found) {
        return wanted.stream()
                .allMatch(triple -> found.stream()
                        .anyMatch(other -> triple.getPredicate().equals(other.getPredicate())
                                && mayBe(triple.getSubject(), other.getSubject())
                                && mayBe(triple.getObject(), other.getObject())));
    }

    private boolean mayBe(Node wanted, Node found) {
        Set<Node> fitting = candidates.get(wanted);
        return fitting == null ? wanted.equals(found) : fitting.contains(found);
    }

    /** Depth first, from the nodes with the least choice, so that a wrong choice shows at once. */
    private List<Node> neighboursTogether() {
        Set<Node> order = new LinkedHashSet<>();
        Deque<Node> waiting = new ArrayDeque<>(candidates.keySet().stream()
                .sorted(Comparator.comparing(blank -> choices(blank).size()))
                .toList());
        while (!waiting.isEmpty()) {
            Node next = waiting.pop();
            if (next.isBlank() && order.add(next)) {
                expected.to(next).forEach(triple -> waiting.push(triple.getSubject()));
                expected.from(next).forEach(triple -> waiting.push(triple.getObject()));
            }
        }
        return List.copyOf(order);
    }

    private Verdict search(List<Node> order) {
        Deque<Iterator<Node>> untried = new ArrayDeque<>();
        int steps = 0;
        while (binding.size() < order.size()) {
            Node blank = order.get(binding.size());
            if (untried.size() == binding.size()) {
                untried.push(choices(blank).iterator());
            }
            if (++steps > MAX_STEPS) {
                return Verdict.UNDECIDED;
            } else if (untried.element().hasNext()) {
                tryAs(blank, untried.element().next());
            } else if (binding.isEmpty()) {
                return Verdict.DIFFERENT;
            } else {
                untried.pop();
                taken.remove(binding.remove(order.get(binding.size() - 1)));
            }
        }
        return Verdict.SAME;
    }

    private void tryAs(Node blank, Node node) {
        if (taken.add(node)) {
            binding.put(blank, node);
            if (!hold(expected.from(blank)) || !hold(expected.to(blank))) {
                taken.remove(binding.remove(blank));
            }
        }
    }

    private boolean hold(List<Triple> triples) {
        return triples.stream()
                .map(triple -> Triples.bound(triple, binding))
                .filter(GraphMatch::isGround)
                .allMatch(actual.all::contains);
    }

    private Set<Node> choices(Node blank) {
        return requireNonNull(candidates.get(blank));
    }

    private static boolean isGround(Triple triple) {
        return !triple.getSubject().isBlank() && !triple.getObject().isBlank();
    }
}
