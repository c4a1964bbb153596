package org.ontobus.benchmarks.match;

import java.util.List;
import net.sf.saxon.s9api.SaxonApiException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One call is one event. */
@State(Scope.Thread)
public class MatchBenchmark {
    /** Enough that they reach all over a large index, and not only a corner that stays in the cache. */
    private static final int EVENTS = 16_384;

    static final String INDEX = "index";
    static final String SAXON = "saxon";

    @Param(INDEX)
    public String engine;

    @Param("Keyed")
    public String workload;

    @Param("1000")
    public int subscriptions;

    private Engine matcher;
    private int next;

    @Setup
    public void prepare() throws SaxonApiException {
        Workload load = Workload.named(workload);
        List<Query> queries = load.queries(subscriptions);
        List<Disc> events = load.events(subscriptions, EVENTS);
        matcher = switch (engine) {
            case INDEX -> new IndexEngine(queries, events);
            case SAXON -> new SaxonScan(queries, events);
            default -> throw new IllegalArgumentException("there is no engine " + engine);
        };
        SameMatches.check(matcher, new JavaScan(queries, events), JavaScan.SAMPLE);
    }

    @Benchmark
    public List<Integer> match() {
        next = (next + 1) % EVENTS;
        return matcher.match(next);
    }
}
