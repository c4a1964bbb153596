package org.ontobus.benchmarks.growth;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;

/** Does each job at its usual size and at ten times that. A cost that grew with the square of the size would rise a hundredfold. */
public final class Growth {
    private static final int FACTOR = 10;

    /** Twice what is in proportion, since larger data misses the processor's caches, and trees get deeper. */
    private static final int MOST_RISE = 2 * FACTOR;

    private static final int LEAST_ROUNDS = 3;
    private static final Duration TIME_FOR_A_JOB = Duration.ofSeconds(1);

    private Growth() {}

    /** The system property {@code benchmarks.only} narrows the jobs to those whose names hold a regular expression. */
    public static Table run(Effort effort) {
        Pattern only = Pattern.compile(System.getProperty("benchmarks.only", ""));
        Table table = new Table(
                "growth: the usual size, and ten times that",
                "Job",
                "Usual n",
                "CPU at n, ms",
                "At 10 n",
                "Rise",
                "Rise in allocation");
        List<String> missed = new ArrayList<>();
        for (Job job : Stream.of(EventJobs.all(), SchemaJobs.all(), SubscriptionJobs.all(), RuleJobs.all())
                .flatMap(List::stream)
                .filter(job -> only.matcher(job.name()).find())
                .toList()) {
            System.err.println("benchmarks: " + job.name());
            Runnable usual = job.prepare().apply(job.usual());
            Runnable tenfold = job.prepare().apply(FACTOR * job.usual());
            Cost small = Cost.of(usual);
            Cost large = Cost.of(tenfold);
            // In turns, so that both sizes end on the same compiled code.
            for (long round = 1, nanos = 0;
                    effort == Effort.FULL && (round < LEAST_ROUNDS || nanos < TIME_FOR_A_JOB.toNanos());
                    round++) {
                Cost latest = Cost.of(tenfold);
                nanos += latest.nanos();
                large = large.least(latest);
                small = small.least(Cost.of(usual));
            }
            double time = (double) large.nanos() / small.nanos();
            double allocation = (double) large.bytes() / small.bytes();
            table.row(
                    job.name(),
                    Table.rate(job.usual()),
                    millis(small),
                    millis(large),
                    Table.ratio(time),
                    Table.ratio(allocation));
            if (Math.max(time, allocation) > MOST_RISE) {
                missed.add(job.name());
            }
        }
        return table.note("Target: no cost rises more than " + MOST_RISE + " times: "
                + (missed.isEmpty() ? "met" : "missed by " + String.join("; ", missed)));
    }

    private static String millis(Cost cost) {
        return String.format(Locale.ROOT, "%,.1f", cost.nanos() / 1e6);
    }
}
