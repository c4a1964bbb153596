package org.ontobus.benchmarks.match;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Contender;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.PublicAlerts;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.harness.Turns;
import org.ontobus.benchmarks.match.engines.OntobusIndex;
import org.ontobus.benchmarks.match.workloads.Kind;
import org.ontobus.benchmarks.match.workloads.Workload;

/** One index, matched by one thread and by two. */
public final class ThreadScaling {
    private static final double TIMES_ONE_THREAD = 1.7;
    private static final int SUBSCRIPTIONS = 100_000;
    private static final int WARM_UP_SECONDS = 10;
    private static final int ROUNDS = 10;
    private static final long TURN_MILLIS = 1000;

    private ThreadScaling() {}

    public static Table run(Effort effort) throws IOException, InterruptedException {
        Table table = new Table(
                "threads: events/s against " + Table.rate(SUBSCRIPTIONS) + " subscriptions", "", "one thread", "two");
        for (Kind kind : List.of(Kind.KEYED, Kind.BOXES, Kind.ALERTS)) {
            Optional<String> lacking = kind.lacking(PublicAlerts.BESIDE_THE_PROJECT.shared());
            if (lacking.isPresent()) {
                table.note("Skipped " + kind.title() + ": " + lacking.get());
                continue;
            }
            try (Contender index = new Contender(ThreadScaling.class, List.of(), kind.name())) {
                index.ask(1, effort.seconds(WARM_UP_SECONDS).toMillis());
                double[] rates = Turns.means(
                        effort.rounds(ROUNDS), () -> index.ask(1, TURN_MILLIS), () -> index.ask(2, TURN_MILLIS));
                table.row(kind.title(), Table.rate(rates[0]), Table.rate(rates[1]))
                        .target("one thread on " + kind.title(), TIMES_ONE_THREAD, rates[1] / rates[0]);
            }
        }
        return table;
    }

    /** A request is a number of threads and a time in milliseconds, and its answer the events a second of them all. */
    public static void main(String[] args) {
        Contender.serve(() -> {
            Workload workload = Kind.valueOf(args[0]).workload(SUBSCRIPTIONS, PublicAlerts.BESIDE_THE_PROJECT.shared());
            OntobusIndex index = OntobusIndex.holding(workload);
            int[] expected =
                    IntStream.range(0, index.events()).map(index::match).toArray();
            // The matching benchmark has a full collection here too, which moves the index together.
            System.gc();
            ExecutorService pool = Executors.newCachedThreadPool();
            return request -> {
                int threads = Integer.parseInt(request.get(0));
                Duration time = Duration.ofMillis(Long.parseLong(request.get(1)));
                List<Callable<Double>> shares = IntStream.range(0, threads)
                        .<Callable<Double>>mapToObj(
                                thread -> () -> match(index, expected, thread * expected.length / threads, time))
                        .toList();
                double rate = 0;
                for (Future<Double> share : pool.invokeAll(shares)) {
                    rate += share.get();
                }
                return rate;
            };
        });
    }

    private static double match(OntobusIndex index, int[] expected, int first, Duration time) {
        long start = System.nanoTime();
        long done = 0;
        do {
            for (int i = 0; i < expected.length; i++) {
                int event = (first + i) % expected.length;
                if (index.matches(event).size() != expected[event]) {
                    throw new CheckFailure("event " + event + " has other matches than it had on one thread");
                }
            }
            done += expected.length;
        } while (System.nanoTime() - start < time.toNanos());
        return done * 1e9 / (System.nanoTime() - start);
    }
}
