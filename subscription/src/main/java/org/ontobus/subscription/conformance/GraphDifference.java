package org.ontobus.subscription.conformance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.PrefixMap;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.vocabulary.RDF;

/** Shows how two graphs differ. Each blank node is paired with the node most like it, so one wrong value is one line. */
final class GraphDifference {
    private static final int MAX_LINES = 60;
    private static final int LOOK_AHEAD = 2;
    private static final int ALIKE = 1;
    private static final int EQUAL = 4;
    private static final int SAME_PARENT = 1000;

    private final Triples expected;
    private final Triples actual;
    private final PrefixMap prefixes;
    private final Map<Node, Node> binding = new HashMap<>();
    private final Map<Node, String> labels = new HashMap<>();

    GraphDifference(Triples expected, Triples actual, Map<String, String> prefixes) {
        this.expected = expected;
        this.actual = actual;
        this.prefixes = PrefixMapFactory.create(prefixes);
        pairBlankNodes();
    }

    /** By subject, what is missing and what is surplus; of a subset, only the surplus that stands in a missing value's place. */
    List<String> lines(boolean whole) {
        List<Triple> wanted = expected.all.stream()
                .map(triple -> Triples.bound(triple, binding))
                .toList();
        List<Triple> missing =
                wanted.stream().filter(triple -> !actual.all.contains(triple)).toList();
        Set<Triple> surplus = new LinkedHashSet<>(actual.all);
        wanted.forEach(surplus::remove);
        Map<Node, List<String>> bySubject = new LinkedHashMap<>();
        for (Triple triple : missing) {
            add(bySubject, "- ", triple);
            actual.from(triple.getSubject()).stream()
                    .filter(other -> other.getPredicate()
                            .getLocalName()
                            .equals(triple.getPredicate().getLocalName()))
                    .filter(surplus::remove)
                    .forEach(other -> add(bySubject, "+ ", other));
        }
        if (whole) {
            surplus.forEach(triple -> add(bySubject, "+ ", triple));
        }
        List<String> lines = new ArrayList<>();
        bySubject.forEach((subject, changes) -> lines.addAll(Case.under(show(subject), changes)));
        return lines.size() <= MAX_LINES
                ? lines
                : Stream.concat(
                                lines.stream().limit(MAX_LINES),
                                Stream.of("and " + (lines.size() - MAX_LINES) + " more lines"))
                        .toList();
    }

    private void add(Map<Node, List<String>> bySubject, String sign, Triple triple) {
        String predicate = triple.getPredicate().equals(RDF.Nodes.type) ? "a" : show(triple.getPredicate());
        bySubject
                .computeIfAbsent(triple.getSubject(), unused -> new ArrayList<>())
                .add(sign + predicate + " " + show(triple.getObject()));
    }

    private String show(Node node) {
        return node.isBlank()
                ? labels.computeIfAbsent(node, unused -> "_:b" + (labels.size() + 1))
                : NodeFmtLib.str(node, prefixes);
    }

    /** Parents before their children, and of each generation the most alike first. */
    private void pairBlankNodes() {
        record Pair(Node blank, Node node, int score) {}
        Set<Node> free = new LinkedHashSet<>(actual.unnamedIn(expected));
        Set<Node> waiting = new LinkedHashSet<>(expected.blankNodes());
        while (!waiting.isEmpty()) {
            List<Node> ready = waiting.stream()
                    .filter(blank -> expected.to(blank).stream().noneMatch(link -> waiting.contains(link.getSubject())))
                    .toList();
            List<Node> generation = ready.isEmpty() ? List.of(waiting.iterator().next()) : ready;
            generation.forEach(waiting::remove);
            List<Pair> pairs = generation.stream()
                    .flatMap(blank -> free.stream()
                            .map(node -> new Pair(
                                    blank,
                                    node,
                                    sharedParents(blank, node) * SAME_PARENT + likeness(blank, node, LOOK_AHEAD))))
                    .filter(pair -> pair.score > 0)
                    .sorted(Comparator.comparing(pair -> -pair.score))
                    .toList();
            for (Pair pair : pairs) {
                if (!binding.containsKey(pair.blank) && free.remove(pair.node)) {
                    binding.put(pair.blank, pair.node);
                }
            }
        }
    }

    private int sharedParents(Node blank, Node node) {
        return (int) expected.to(blank).stream()
                .filter(link -> actual.all.contains(Triple.create(
                        binding.getOrDefault(link.getSubject(), link.getSubject()), link.getPredicate(), node)))
                .count();
    }

    private int likeness(Node wanted, Node found, int depth) {
        if (!wanted.isBlank()) {
            return wanted.equals(found) ? EQUAL : 0;
        }
        int sum = 0;
        for (Triple triple : depth < 0 ? List.<Triple>of() : expected.from(wanted)) {
            sum += actual.from(found).stream()
                    .filter(other -> other.getPredicate().equals(triple.getPredicate()))
                    .mapToInt(other -> ALIKE + likeness(triple.getObject(), other.getObject(), depth - 1))
                    .max()
                    .orElse(0);
        }
        return sum;
    }
}
