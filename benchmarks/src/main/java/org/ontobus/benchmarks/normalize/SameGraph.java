package org.ontobus.benchmarks.normalize;

import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.expr.NodeValue;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Checks that two JSON-LD documents say the same. Neither may have blank nodes. */
final class SameGraph {
    private SameGraph() {}

    static void check(String ours, String theirs) {
        Graph left = graph(ours);
        Graph right = graph(theirs);
        if (left.isEmpty()) {
            throw new CheckFailure("the graph is empty: " + ours);
        }
        checkCovers(left, right, "Ontobus");
        checkCovers(right, left, "the usual way");
    }

    private static Graph graph(String jsonLd) {
        return RDFParser.fromString(jsonLd, Lang.JSONLD).toGraph();
    }

    private static void checkCovers(Graph graph, Graph wanted, String name) {
        wanted.stream().filter(triple -> !has(graph, triple)).findFirst().ifPresent(missing -> {
            throw new CheckFailure("the two ways must give the same graph, but " + name + " lacks " + missing);
        });
    }

    /** Numbers compare by value, since a JSON number reads back as a double where the source had a decimal. */
    private static boolean has(Graph graph, Triple triple) {
        NodeValue wanted = NodeValue.makeNode(triple.getObject());
        return graph.stream(triple.getSubject(), triple.getPredicate(), org.apache.jena.graph.Node.ANY)
                .map(found -> NodeValue.makeNode(found.getObject()))
                .anyMatch(found -> (found.isNumber() && wanted.isNumber())
                        ? NodeValue.sameValueAs(found, wanted)
                        : found.asNode().equals(wanted.asNode()));
    }
}
