package org.ontobus.benchmarks.normalize;

import java.util.List;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.expr.NodeValue;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Checks that two JSON-LD documents say the same. Neither may have blank nodes. */
final class SameGraph {
    private SameGraph() {}

    /** Literals compare by value, since a JSON number reads back as a double where the source had a decimal. */
    static void check(String ours, String theirs) {
        List<Triple> left = triples(ours);
        List<Triple> right = triples(theirs);
        if (left.isEmpty() || !covers(left, right) || !covers(right, left)) {
            throw new CheckFailure(
                    "the two ways must give the same graph, and not an empty one:\n" + ours + "\n" + theirs);
        }
    }

    private static List<Triple> triples(String jsonLd) {
        return RDFParser.fromString(jsonLd, Lang.JSONLD).toGraph().find().toList();
    }

    private static boolean covers(List<Triple> graph, List<Triple> wanted) {
        return wanted.stream().allMatch(triple -> graph.stream().anyMatch(other -> same(triple, other)));
    }

    private static boolean same(Triple a, Triple b) {
        return a.getSubject().equals(b.getSubject())
                && a.getPredicate().equals(b.getPredicate())
                && NodeValue.sameValueAs(NodeValue.makeNode(a.getObject()), NodeValue.makeNode(b.getObject()));
    }
}
