package org.ontobus.subscription.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.graph.GraphFactory;
import org.junit.jupiter.api.Test;

/** Holds the search against trying every assignment, and against Jena's isomorphism. */
class GraphMatchPropertyTest {
    private static final List<Node> NODES = IntStream.range(0, 5)
            .mapToObj(i -> NodeFactory.createURI("urn:node:" + i))
            .toList();

    @Property(seed = "3101", tries = 2000)
    void agreesWithTryingEveryAssignment(@ForAll long seed, @ForAll boolean whole) {
        Random random = new Random(seed);
        Set<Triple> actual = graph(random);
        Triples expected = new Triples(blanked(changed(actual, random), random.nextInt(3)));
        boolean same = anyAssignment(expected, new Triples(actual), whole, new HashMap<>());

        assertThat(GraphMatch.of(expected, new Triples(actual), whole))
                .isEqualTo(same ? GraphMatch.Verdict.SAME : GraphMatch.Verdict.DIFFERENT);
        if (!same) {
            assertThat(new GraphDifference(expected, new Triples(actual), Map.of()).lines(whole))
                    .isNotEmpty();
        }
    }

    @Property(seed = "3102", tries = 1000)
    void agreesWithJenaWhereEveryNodeIsBlank(@ForAll long seed) {
        Random random = new Random(seed);
        Set<Triple> actual = graph(random);
        Set<Triple> expected = blanked(changed(actual, random), 0);

        assertThat(GraphMatch.of(new Triples(expected), new Triples(actual), true) == GraphMatch.Verdict.SAME)
                .isEqualTo(jena(expected).isIsomorphicWith(jena(blanked(actual, 0))));
    }

    @Test
    void countsSiblingsThatLookAlikeWithoutTryingEveryOrder() {
        assertThat(GraphMatch.of(new Triples(blanked(siblings(40), 0)), new Triples(siblings(40)), true))
                .isEqualTo(GraphMatch.Verdict.SAME);
        Set<Triple> fewer = siblings(39);
        fewer.addAll(graph(new Random(1)));
        fewer.addAll(graph(new Random(2)));
        assertThat(GraphMatch.of(new Triples(blanked(siblings(40), 0)), new Triples(fewer), false))
                .isEqualTo(GraphMatch.Verdict.DIFFERENT);
    }

    private static Set<Triple> siblings(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Triple.create(
                        NODES.get(0), NodeFactory.createURI("urn:child"), NodeFactory.createURI("urn:child:" + i)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean anyAssignment(Triples expected, Triples actual, boolean whole, Map<Node, Node> binding) {
        List<Node> blanks = expected.blankNodes();
        if (binding.size() == blanks.size()) {
            Set<Triple> bound = expected.all.stream()
                    .map(triple -> Triples.bound(triple, binding))
                    .collect(Collectors.toSet());
            return whole ? actual.all.equals(bound) : actual.all.containsAll(bound);
        }
        return actual.unnamedIn(expected).stream()
                .filter(node -> !binding.containsValue(node))
                .anyMatch(node -> {
                    Map<Node, Node> more = new HashMap<>(binding);
                    more.put(blanks.get(binding.size()), node);
                    return anyAssignment(expected, actual, whole, more);
                });
    }

    private static Set<Triple> graph(Random random) {
        return Stream.generate(() -> triple(random))
                .limit(1 + random.nextInt(9))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Triple triple(Random random) {
        return Triple.create(
                NODES.get(random.nextInt(NODES.size())),
                NodeFactory.createURI("urn:p" + random.nextInt(2)),
                random.nextInt(4) == 0
                        ? NodeFactory.createLiteralString("v" + random.nextInt(2))
                        : NODES.get(random.nextInt(NODES.size())));
    }

    private static Set<Triple> changed(Set<Triple> graph, Random random) {
        List<Triple> triples = new ArrayList<>(graph);
        Collections.shuffle(triples, random);
        if (random.nextBoolean()) {
            triples.remove(0);
        }
        if (random.nextBoolean() || triples.isEmpty()) {
            triples.add(triple(random));
        }
        return new LinkedHashSet<>(triples);
    }

    private static Set<Triple> blanked(Set<Triple> graph, int named) {
        Map<Node, Node> blanks = new HashMap<>();
        new Triples(graph)
                .unnamedIn(new Triples(Set.of())).stream()
                        .skip(named)
                        .forEach(node -> blanks.put(node, NodeFactory.createBlankNode()));
        return graph.stream()
                .map(triple -> Triples.bound(triple, blanks))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Graph jena(Set<Triple> triples) {
        Graph graph = GraphFactory.createGraphMem();
        triples.forEach(graph::add);
        return graph;
    }
}
