package org.ontobus.ontology.shacl;

import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.ontobus.ontology.work.Budget;

/** A graph that pays for each search and each triple found, since Jena's validator can be neither interrupted nor asked to count. */
final class PaidGraph extends GraphBase {
    /** With the solution that Jena makes of a triple, and tests. */
    private static final int STEPS = 4 * Budget.OBJECT;

    /** Those of the triples that the event does not state. Jena hands its constraints nothing but the graph. */
    final Set<Triple> inferred;

    private final Graph triples;
    private final Budget budget;

    PaidGraph(Graph triples, Set<Triple> inferred, Budget budget) {
        this.inferred = inferred;
        this.triples = triples;
        this.budget = budget;
    }

    @Override
    protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
        budget.spend(STEPS);
        return triples.find(pattern).mapWith(triple -> {
            budget.spend(STEPS);
            return triple;
        });
    }
}
