package org.ontobus.benchmarks.queries;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jvm;

/** Measures one engine in a JVM of its own, and writes what it finds to a file. */
public final class QueryTrial implements Contestant.Rows {
    private boolean checking = true;
    private long rows;
    private long digest;

    /** {@code digest} stands for which query got which tuples. */
    record Outcome(double perSecond, double bytesEach, double addSeconds, double rowsEach, long digest) {
        static Outcome read(Path file) throws IOException {
            return new ObjectMapper().readValue(file.toFile(), Outcome.class);
        }
    }

    private QueryTrial() {}

    /** The engine, the number of queries, their overlap, the effort and the file. */
    public static void main(String[] args) throws Exception {
        Workload workload = new Workload(Integer.parseInt(args[1]), Double.parseDouble(args[2]));
        Contestant engine = args[0].equals("esper") ? new StatementEach(workload) : new SharedQueries(workload);
        new ObjectMapper()
                .writeValue(Path.of(args[4]).toFile(), new QueryTrial().run(engine, workload, Effort.valueOf(args[3])));
    }

    @Override
    public boolean wantsIdentities() {
        return checking;
    }

    @Override
    public void take(int query, long identity) {
        rows++;
        digest += checking ? (query + 1L) * 0x9E3779B97F4A7C15L * (identity + 1) : 0;
    }

    private Outcome run(Contestant engine, Workload workload, Effort effort) {
        long heap = Jvm.retainedHeap();
        long startNs = System.nanoTime();
        engine.add(workload.queries, this);
        double addSeconds = (System.nanoTime() - startNs) / 1e9;
        heap = Jvm.retainedHeap() - heap;

        int changes = workload.changes.size();
        IntStream.range(0, changes).forEach(engine::send);
        double rowsEach = (double) rows / changes;
        checking = false;
        rate(engine, changes, effort.seconds(15));
        return new Outcome(
                rate(engine, changes, effort.seconds(10)),
                (double) heap / workload.queries.size(),
                addSeconds,
                rowsEach,
                digest);
    }

    private static double rate(Contestant engine, int changes, Duration time) {
        long startNs = System.nanoTime();
        int sent = 0;
        while (sent % 100 != 0 || System.nanoTime() - startNs < time.toNanos()) {
            engine.send(sent++ % changes);
        }
        return sent / ((System.nanoTime() - startNs) / 1e9);
    }
}
