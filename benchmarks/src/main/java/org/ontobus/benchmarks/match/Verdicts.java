package org.ontobus.benchmarks.match;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.match.Outcome.Measured;
import org.ontobus.benchmarks.match.engines.Contestant;

/** Whether each target is met, on each workload and size that it is set for and that was run. */
record Verdicts(Results results) {
    private static final int MILLION = 1_000_000;

    @Override
    public String toString() {
        Table table = new Table("match: targets", "", "workload", "measured", "");
        List<Cell> loads =
                results.loads().stream().filter(results.outcomes()::containsKey).toList();
        List<Cell> millions =
                loads.stream().filter(cell -> cell.size() == MILLION).toList();
        target(table, "Ahead of every peer", loads, cell -> againstPeers(cell, ratio -> ratio > 1));
        target(table, "At least 3 times the fastest peer", millions, cell -> againstPeers(cell, ratio -> ratio >= 3));
        target(table, "At least a third of the ceiling", millions, this::againstCeiling);
        target(
                table,
                "At most 500 bytes a subscription",
                loads.stream()
                        .filter(cell ->
                                cell.size() == Collections.max(cell.kind().sizes()))
                        .toList(),
                this::weight);
        target(table, "Added in under twice the parser's time", millions, this::adding);
        return table.toString();
    }

    private record Verdict(String measured, String word) {
        Verdict(String measured, boolean met) {
            this(measured, met ? "met" : "missed");
        }
    }

    private void target(Table table, String target, List<Cell> cells, Function<Cell, Optional<Verdict>> judge) {
        String label = target;
        for (Cell cell : cells) {
            Optional<Verdict> verdict = results.measured(cell).isPresent()
                    ? judge.apply(cell)
                    : Optional.of(new Verdict("no figure", false));
            if (verdict.isPresent()) {
                table.row(
                        label,
                        cell.load(),
                        verdict.get().measured(),
                        verdict.get().word());
                label = "";
            }
        }
        if (!label.isEmpty()) {
            table.row(label, "", "", "not measured");
        }
    }

    /** Beating some of the peers proves nothing about the others, but losing to one settles it. */
    private Optional<Verdict> againstPeers(Cell cell, DoublePredicate enough) {
        boolean allTried = Stream.of(Contestant.values())
                .filter(Contestant::isPeer)
                .allMatch(peer -> results.outcomes().containsKey(cell.of(peer)));
        Optional<Cell> fastest = results.fastestPeer(cell);
        if (fastest.isEmpty()) {
            return allTried ? Optional.of(new Verdict("no peer can run", true)) : Optional.empty();
        }
        double ratio = results.ratio(cell, fastest.get()).orElseThrow();
        String measured = Table.ratio(ratio) + " " + fastest.get().contestant().title();
        return Optional.of(
                enough.test(ratio) && !allTried
                        ? new Verdict(measured, "met, of those run")
                        : new Verdict(measured, enough.test(ratio)));
    }

    private Optional<Verdict> againstCeiling(Cell cell) {
        return results.ratio(cell, cell.of(Contestant.CEILING))
                .map(ratio -> new Verdict(Table.ratio(ratio), ratio >= 1.0 / 3));
    }

    /** The heavier of SQL and XPath counts. */
    private Optional<Verdict> weight(Cell cell) {
        return Stream.of(cell, cell.of(Contestant.ONTOBUS_XPATH))
                .flatMap(ours -> results.measured(ours).stream())
                .map(Measured::bytes)
                .max(Comparator.naturalOrder())
                .map(bytes -> new Verdict(Table.rate(bytes) + " bytes", bytes <= 500));
    }

    private Optional<Verdict> adding(Cell cell) {
        return Optional.ofNullable(results.parserSeconds().get(cell))
                .map(parser -> results.measured(cell).orElseThrow().addSeconds() / parser)
                .map(ratio -> new Verdict(Table.ratio(ratio), ratio < 2));
    }
}
