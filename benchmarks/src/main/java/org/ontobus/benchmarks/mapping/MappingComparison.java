package org.ontobus.benchmarks.mapping;

import java.util.Map;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jmh;
import org.ontobus.benchmarks.harness.Table;
import org.openjdk.jmh.runner.RunnerException;

/** The same documents with and without a mapping. */
public final class MappingComparison {
    private static final double OF_UNMAPPED = 0.5;
    private static final int WARM_UP_SECONDS = 12;
    private static final int MEASURED_SECONDS = 6;

    private MappingComparison() {}

    public static Table run(Effort effort) throws RunnerException {
        Table table = new Table(
                "mapping: XML to validated JSON-LD, in documents/s on one thread",
                "",
                "documents",
                "unmapped",
                "mapped",
                "",
                "both written",
                "");
        for (Feed feed : Feed.values()) {
            if (!feed.isAvailable()) {
                System.err.println(
                        "benchmarks: skipping " + feed + ", which needs the shared folder beside the project");
                continue;
            }
            int documents = feed.documents().size();
            if (documents == 0) {
                throw new CheckFailure("no document of " + feed + " is mapped");
            }
            double unmapped = measure("unmapped", feed, effort);
            double mapped = measure("mapped", feed, effort);
            double both = measure("both", feed, effort);
            table.row(
                            feed.name(),
                            Integer.toString(documents),
                            Table.rate(unmapped),
                            Table.rate(mapped),
                            Table.ratio(mapped / unmapped),
                            Table.rate(both),
                            Table.ratio(both / unmapped))
                    .target("an unmapped " + feed, OF_UNMAPPED, mapped / unmapped);
        }
        return table;
    }

    private static double measure(String method, Feed feed, Effort effort) throws RunnerException {
        return Jmh.rate(
                MappingBenchmark.class,
                method,
                Map.of("feed", feed.name()),
                effort.seconds(WARM_UP_SECONDS),
                effort.seconds(MEASURED_SECONDS));
    }
}
