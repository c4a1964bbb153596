package org.ontobus.benchmarks.match;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ontobus.benchmarks.match.Outcome.Measured;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

/**
 * What a run has found so far, in the order it was run.
 *
 * @param parserSeconds the time that Artemis' parser took for the text of one of Ontobus' cells
 * @param skipped why a workload was not run
 */
record Results(Map<Cell, Outcome> outcomes, Map<Cell, Double> parserSeconds, Map<Kind, String> skipped) {
    Results() {
        this(new LinkedHashMap<>(), new LinkedHashMap<>(), new EnumMap<>(Kind.class));
    }

    Optional<Measured> measured(Cell cell) {
        return outcomes.get(cell) instanceof Measured measured ? Optional.of(measured) : Optional.empty();
    }

    /** Ontobus' cell for each workload and size that was run, whether or not Ontobus ran there. */
    List<Cell> loads() {
        return outcomes.keySet().stream()
                .map(cell -> cell.of(Contestant.ONTOBUS))
                .distinct()
                .toList();
    }

    /** The same, for each workload's largest size. */
    List<Cell> largest() {
        Map<Kind, Cell> largest = new EnumMap<>(Kind.class);
        loads().forEach(cell -> largest.put(cell.kind(), cell));
        return List.copyOf(largest.values());
    }

    /** The fastest peer that could run beside this cell. */
    Optional<Cell> fastestPeer(Cell cell) {
        return Stream.of(Contestant.values())
                .filter(Contestant::isPeer)
                .map(cell::of)
                .filter(peer -> measured(peer).isPresent())
                .max(Comparator.comparingDouble(
                        peer -> measured(peer).orElseThrow().eventsPerSecond()));
    }

    /** How many times as fast the one is as the other, if both could run. */
    Optional<Double> ratio(Cell one, Cell other) {
        return measured(one)
                .flatMap(ours -> measured(other).map(theirs -> ours.eventsPerSecond() / theirs.eventsPerSecond()));
    }

    /** Why a cell needs no trying, going by how its engine did at the size before. */
    Optional<String> foregone(Cell cell, int heapGigabytes) {
        Optional<Cell> before = outcomes.keySet().stream()
                .filter(other -> other.kind() == cell.kind()
                        && other.contestant() == cell.contestant()
                        && other.size() < cell.size())
                .max(Comparator.comparingInt(Cell::size));
        if (before.isEmpty()) {
            return Optional.empty();
        }
        int size = before.get().size();
        if (outcomes.get(before.get()) instanceof Outcome.Unable) {
            return Optional.of(String.format(Locale.ROOT, "not tried, as it could not run %,d", size));
        }
        // In a small index, what is there only once outweighs the subscriptions.
        return measured(before.get())
                .map(measured -> measured.bytes() * cell.size() / (1L << 30))
                .filter(gigabytes -> size >= 100_000 && gigabytes > heapGigabytes)
                .map(gigabytes -> String.format(
                        Locale.ROOT, "not tried, as it would need %.0f GB of heap, going by %,d", gigabytes, size));
    }
}
