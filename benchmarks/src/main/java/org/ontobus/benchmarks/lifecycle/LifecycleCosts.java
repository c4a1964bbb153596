package org.ontobus.benchmarks.lifecycle;

import jakarta.jms.JMSException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Scratch;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.broker.status.Listing;

/** What a large active set, and subscriptions that start with it, cost publishers and plain subscriptions. */
public final class LifecycleCosts {
    private static final int FOLLOWERS = 1000;
    private static final double LEAST_RATIO = 0.95;

    private LifecycleCosts() {}

    public static String run(Effort effort) throws Exception {
        int active = effort == Effort.FULL ? 100_000 : Office.AREAS;
        Path data = Files.createTempDirectory("ontobus-lifecycle");
        // There is room for what is published while the replays are timed, so that none of their events is dropped.
        try (Office bare = new Office(data.resolve("bare"), active);
                Office busy = new Office(data.resolve("busy"), 3 * active + 100_000)) {
            busy.addFollowers(effort == Effort.FULL ? FOLLOWERS : 10);
            busy.fill(active);
            long bytes = busy.node.status(Listing.NONE).lifecycle().bytes();
            Table costs = costs(bare, busy, active, effort);
            Table starts = starts(busy, active, effort)
                    .note("An active event counts as " + bytes / active + " bytes of heap.");
            return costs + "\n\n" + starts + "\n\n" + lives(bare, effort);
        } finally {
            Scratch.delete(data);
        }
    }

    /** The two nodes take turns at going first, so that what else the machine does falls on both alike. */
    private static Table costs(Office bare, Office busy, int active, Effort effort)
            throws JMSException, InterruptedException {
        Table table = new Table(
                "lifecycle: " + Office.SUBSCRIBERS + " subscriptions without options, beside " + Table.rate(active)
                        + " active events and subscriptions with all three",
                "",
                "alone, events/s",
                "beside them, events/s",
                "ratio");
        for (Office.Sending how : Office.Sending.values()) {
            double[] alone = new double[effort == Effort.FULL ? 9 : 1];
            double[] beside = new double[alone.length];
            bare.rate(how, false, effort.seconds(6));
            busy.rate(how, false, effort.seconds(6));
            for (int turn = 0; turn < 2 * alone.length; turn++) {
                boolean ofBare = turn % 4 == 0 || turn % 4 == 3;
                (ofBare ? alone : beside)[turn / 2] = (ofBare ? bare : busy).rate(how, false, effort.seconds(2));
            }
            double ratio = median(beside) / median(alone);
            table.row(how.description, Table.rate(median(alone)), Table.rate(median(beside)), Table.ratio(ratio))
                    .target("the rate alone, " + how.description, LEAST_RATIO, ratio);
        }
        return table;
    }

    private static Table starts(Office busy, int active, Effort effort) throws Exception {
        Table table = new Table(
                "lifecycle: a subscription starts over " + Table.rate(active)
                        + " active events, while a publisher waits for each persistent send",
                "",
                "subscribing, ms",
                "replay, ms",
                "sends",
                "median send, ms",
                "99th percentile",
                "longest");
        busy.start(Office.AREAS / 10, active / 10);
        // The first round warms up.
        for (boolean counted : new boolean[] {false, true}) {
            long end = System.nanoTime() + effort.seconds(3).toNanos();
            long[] quiet = busy.sends(() -> System.nanoTime() - end > 0);
            if (counted) {
                row(table, "none starts", "", "", quiet);
            }
        }
        ExecutorService subscriber = Executors.newSingleThreadExecutor();
        try {
            for (int areas : new int[] {1, Office.AREAS}) {
                int expected = active / Office.AREAS * areas;
                Future<Office.Started> starting = subscriber.submit(() -> busy.start(areas, expected));
                long[] sends = busy.sends(starting::isDone);
                Office.Started started = result(starting);
                row(
                        table,
                        Table.rate(expected) + " match",
                        Long.toString(started.call().toMillis()),
                        Table.rate((double) started.replay().toMillis()),
                        sends);
            }
        } finally {
            subscriber.shutdownNow();
        }
        return table;
    }

    /** An event with an expiry is stored for late subscribers, whoever gets it now. */
    private static Table lives(Office bare, Effort effort) throws JMSException, InterruptedException {
        Table table = new Table(
                "lifecycle: what an expiry costs its own event", "", "without, events/s", "with, events/s", "ratio");
        for (Office.Sending how : Office.Sending.values()) {
            double without = bare.rate(how, false, effort.seconds(5));
            bare.rate(how, true, effort.seconds(5));
            double with = bare.rate(how, true, effort.seconds(5));
            table.row(how.description, Table.rate(without), Table.rate(with), Table.ratio(with / without));
        }
        return table;
    }

    private static void row(Table table, String name, String call, String replay, long[] sends) {
        table.row(
                name,
                call,
                replay,
                Table.rate(sends.length),
                millis(sends[sends.length / 2]),
                millis(sends[(int) (sends.length * 0.99)]),
                millis(sends[sends.length - 1]));
    }

    private static Office.Started result(Future<Office.Started> starting)
            throws ExecutionException, InterruptedException {
        try {
            return starting.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof CheckFailure failure) {
                throw failure;
            }
            throw e;
        }
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%,.1f", nanos / 1e6);
    }

    private static double median(double[] rates) {
        return DoubleStream.of(rates).sorted().toArray()[rates.length / 2];
    }
}
