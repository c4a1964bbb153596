package org.ontobus.benchmarks.match;

import java.util.List;
import java.util.stream.IntStream;

/** Tries every query as plain Java. Never timed: every engine must agree with it, and so with the others. */
record JavaScan(List<Query> queries, List<Disc> discs) implements Engine {
    /** How many events are scanned, to check an engine or to count matches. */
    static final int SAMPLE = 100;

    static double meanMatches(Workload workload, int subscriptions) {
        JavaScan scan = new JavaScan(workload.queries(subscriptions), workload.events(subscriptions, SAMPLE));
        return IntStream.range(0, SAMPLE)
                .map(event -> scan.match(event).size())
                .average()
                .orElseThrow();
    }

    @Override
    public List<Integer> match(int event) {
        return IntStream.range(0, queries.size())
                .filter(i -> queries.get(i).matches(discs.get(event)))
                .boxed()
                .toList();
    }
}
