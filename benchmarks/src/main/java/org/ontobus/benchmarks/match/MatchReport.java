package org.ontobus.benchmarks.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.match.Outcome.Measured;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

/** The figures as text: rates, then heap, then the time to add. */
record MatchReport(Results results, int heapGigabytes) {
    /** A rate from fewer events than this depends much on which they were. */
    private static final int FEW_EVENTS = 100;

    static String rate(double perSecond) {
        return perSecond < 10 ? String.format(Locale.ROOT, "%.2f", perSecond) : Table.rate(perSecond);
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        results.largest().forEach(cell -> parts.add(rates(cell.kind())));
        results.skipped().forEach((kind, reason) -> parts.add("match, " + kind.title() + ": SKIPPED, as " + reason));
        if (!results.outcomes().isEmpty()) {
            parts.add(perWorkload(
                            "match: bytes of heap a subscription",
                            contestants(cell -> true),
                            measured -> Table.rate(measured.bytes()))
                    .toString());
        }
        if (results.outcomes().keySet().stream()
                .anyMatch(cell -> cell.contestant().isOntobus())) {
            parts.add(adding().toString());
        }
        return String.join("\n\n", parts);
    }

    private String rates(Kind kind) {
        List<Cell> loads =
                results.loads().stream().filter(cell -> cell.kind() == kind).toList();
        Table table = new Table(
                "match, " + kind.title() + ": events/s on one thread, in " + heapGigabytes + " GB of heap",
                cells("subscriptions", loads, cell -> Table.rate(cell.size())));
        table.row(cells("matches an event", loads, this::matches));
        for (Contestant contestant : contestants(cell -> cell.kind() == kind)) {
            table.row(cells(contestant.title(), loads, cell -> figure(cell.of(contestant), MatchReport::rate)));
        }
        table.row(cells(
                "Ontobus / fastest peer",
                loads,
                cell -> ratio(results.fastestPeer(cell).flatMap(peer -> results.ratio(cell, peer)))));
        if (Contestant.CEILING.runs(kind)) {
            table.row(cells(
                    "Ontobus / ceiling", loads, cell -> ratio(results.ratio(cell, cell.of(Contestant.CEILING)))));
        }
        StringBuilder text = new StringBuilder(table.toString());
        results.outcomes().forEach((cell, outcome) -> {
            if (cell.kind() == kind) {
                note(kind, outcome).ifPresent(note -> text.append("\n  " + cell + ": " + note));
            }
        });
        return text.toString();
    }

    private static String rate(Measured measured) {
        return (measured.events() < FEW_EVENTS ? "~" : "") + rate(measured.eventsPerSecond());
    }

    private static Optional<String> note(Kind kind, Outcome outcome) {
        if (outcome instanceof Outcome.Unable unable) {
            return Optional.of(unable.reason());
        }
        if (outcome instanceof Outcome.Wrong wrong) {
            return Optional.of(wrong.reason());
        }
        double changes = ((Measured) outcome).changesPerSecond();
        return changes < 0.9 * kind.changesPerSecond()
                ? Optional.of("it took only " + Table.rate(changes) + " changes a second")
                : Optional.empty();
    }

    /** From the engine that got through the most events. */
    private String matches(Cell load) {
        return Stream.of(Contestant.values())
                .flatMap(contestant -> results.measured(load.of(contestant)).stream())
                .max(Comparator.comparingLong(Measured::events))
                .map(measured -> String.format(Locale.ROOT, "%.1f", measured.matches()))
                .orElse("");
    }

    private Table adding() {
        Table table = perWorkload(
                "match: seconds to add them all, from SQL text (Alerts: from XPath)",
                contestants(cell -> cell.contestant().isOntobus()),
                measured -> seconds(measured.addSeconds()));
        return table.row(cells(
                "Artemis' selector parser",
                results.largest(),
                cell -> Optional.ofNullable(results.parserSeconds().get(cell))
                        .map(MatchReport::seconds)
                        .orElse("")));
    }

    private Table perWorkload(String title, List<Contestant> contestants, Function<Measured, String> figure) {
        Table table = new Table(title, cells("", results.largest(), Cell::load));
        for (Contestant contestant : contestants) {
            table.row(cells(contestant.title(), results.largest(), cell -> figure(cell.of(contestant), figure)));
        }
        return table;
    }

    private List<Contestant> contestants(Predicate<Cell> wanted) {
        return results.outcomes().keySet().stream()
                .filter(wanted)
                .map(Cell::contestant)
                .distinct()
                .sorted()
                .toList();
    }

    private String figure(Cell cell, Function<Measured, String> figure) {
        Outcome outcome = results.outcomes().get(cell);
        if (outcome instanceof Measured measured) {
            return figure.apply(measured);
        }
        return outcome == null ? "" : outcome instanceof Outcome.Unable ? "cannot run" : "WRONG";
    }

    private static String ratio(Optional<Double> ratio) {
        return ratio.map(Table::ratio).orElse("");
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f", seconds);
    }

    private static String[] cells(String first, List<Cell> loads, Function<Cell, String> figure) {
        return Stream.concat(Stream.of(first), loads.stream().map(figure)).toArray(String[]::new);
    }
}
