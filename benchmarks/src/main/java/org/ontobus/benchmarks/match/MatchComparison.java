package org.ontobus.benchmarks.match;

import java.util.Locale;
import java.util.Map;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jmh;
import org.ontobus.benchmarks.harness.Table;
import org.openjdk.jmh.runner.RunnerException;

/** The index at two sizes, beside a scan. There is no target: it shows that the cost follows the matches. */
public final class MatchComparison {
    private static final int FEW = 1_000;
    private static final int MANY = 100_000;
    private static final int WARM_UP_SECONDS = 10;
    private static final int MEASURED_SECONDS = 3;

    private MatchComparison() {}

    public static Table run(Effort effort) throws RunnerException {
        Table table = new Table(
                "match: parsed events against XPath filters, one thread",
                "",
                "subscriptions",
                "matches/event",
                "events/s",
                "against the scan");
        for (Workload workload : Workload.all()) {
            double scan = measure(MatchBenchmark.SAXON, workload, FEW, effort);
            double few = measure(MatchBenchmark.INDEX, workload, FEW, effort);
            double many = measure(MatchBenchmark.INDEX, workload, MANY, effort);
            double matchesOfFew = JavaScan.meanMatches(workload, FEW);
            double matchesOfMany = JavaScan.meanMatches(workload, MANY);
            table.row(cells(workload.name() + ": Saxon, scanned", FEW, matchesOfFew, scan, ""))
                    .row(cells(workload.name() + ": Ontobus", FEW, matchesOfFew, few, Table.ratio(few / scan)))
                    .row(cells(workload.name() + ": Ontobus", MANY, matchesOfMany, many, ""));
        }
        return table;
    }

    private static double measure(String engine, Workload workload, int subscriptions, Effort effort)
            throws RunnerException {
        Map<String, String> parameters =
                Map.of("engine", engine, "workload", workload.name(), "subscriptions", Integer.toString(subscriptions));
        return Jmh.rate(
                MatchBenchmark.class,
                "match",
                parameters,
                effort.seconds(WARM_UP_SECONDS),
                effort.seconds(MEASURED_SECONDS));
    }

    private static String[] cells(String name, int subscriptions, double matches, double rate, String ratio) {
        return new String[] {
            name,
            String.format(Locale.ROOT, "%,d", subscriptions),
            String.format(Locale.ROOT, "%.1f", matches),
            Table.rate(rate),
            ratio
        };
    }
}
