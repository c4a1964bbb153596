package org.ontobus.benchmarks.queries;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jvm;
import org.ontobus.benchmarks.harness.Table;

/** Ontobus' shared evaluation beside one deployed Esper statement for each query. */
public final class QueryComparison {
    private static final int QUERIES = 10_000;
    private static final double TARGET = 5;

    private QueryComparison() {}

    public static Table run(Effort effort) throws Exception {
        int count = effort == Effort.FULL ? QUERIES : QUERIES / 100;
        Table table = new Table(
                "queries: " + count + " selection, range and join queries",
                "",
                "events/s",
                "heap a query",
                "seconds to add",
                "rows an event");
        for (double overlap : List.of(0.4, 1.0)) {
            QueryTrial.Outcome ours = trial("ontobus", count, overlap, effort);
            QueryTrial.Outcome theirs = trial("esper", count, overlap, effort);
            if (ours.digest() != theirs.digest() || ours.rowsEach() == 0) {
                throw new CheckFailure("Ontobus and Esper give different rows, or none, at overlap " + overlap);
            }
            row(table, "Ontobus, overlap " + overlap, ours);
            row(table, "A statement each, overlap " + overlap, theirs);
            table.target("the events/s at overlap " + overlap, TARGET, ours.perSecond() / theirs.perSecond());
            table.target("less heap at overlap " + overlap, TARGET, theirs.bytesEach() / ours.bytesEach());
        }
        return table;
    }

    private static void row(Table table, String name, QueryTrial.Outcome outcome) {
        table.row(
                name,
                Table.rate(outcome.perSecond()),
                Table.rate(outcome.bytesEach()),
                String.format(Locale.ROOT, "%.1f", outcome.addSeconds()),
                Table.rate(outcome.rowsEach()));
    }

    private static QueryTrial.Outcome trial(String engine, int count, double overlap, Effort effort) throws Exception {
        Path file = Files.createTempFile("ontobus-benchmark", ".json");
        try {
            Jvm.run(
                    QueryTrial.class,
                    Stream.of(engine, count, overlap, effort, file)
                            .map(Object::toString)
                            .toList(),
                    Duration.ofMinutes(20));
            return QueryTrial.Outcome.read(file);
        } finally {
            Files.delete(file);
        }
    }
}
