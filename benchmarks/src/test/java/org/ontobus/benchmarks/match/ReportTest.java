package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.benchmarks.match.engines.Contestant.ARTEMIS;
import static org.ontobus.benchmarks.match.engines.Contestant.CEILING;
import static org.ontobus.benchmarks.match.engines.Contestant.ESPER;
import static org.ontobus.benchmarks.match.engines.Contestant.ONTOBUS;
import static org.ontobus.benchmarks.match.engines.Contestant.ONTOBUS_XPATH;
import static org.ontobus.benchmarks.match.engines.Contestant.RULER;
import static org.ontobus.benchmarks.match.engines.Contestant.SAXON;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.benchmarks.match.Outcome.Measured;
import org.ontobus.benchmarks.match.Outcome.Unable;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

class ReportTest {
    private static final Cell MILLION = new Cell(Kind.KEYED, 1_000_000, ONTOBUS);

    private final Results results = new Results();

    private static Measured measured(double rate, double bytes, double addSeconds) {
        return new Measured(rate, (long) rate, 3, 0, bytes, addSeconds);
    }

    private void ran(Contestant contestant, Outcome outcome) {
        results.outcomes().put(MILLION.of(contestant), outcome);
    }

    private void othersRan() {
        ran(CEILING, measured(900_000, 50, 1));
        ran(ESPER, measured(100_000, 1_800, 30));
        ran(RULER, new Unable("it needs more heap"));
        ran(ARTEMIS, measured(5, 700, 10));
        ran(SAXON, new Unable("adding took too long"));
        results.parserSeconds().put(MILLION, 5.0);
    }

    private static List<String> lines(Object report) {
        return report.toString()
                .lines()
                .map(line -> line.strip().replaceAll(" {2,}", " | "))
                .toList();
    }

    @Test
    void targetsAreMetAtTheirBounds() {
        ran(ONTOBUS, measured(300_000, 500, 9.9));
        othersRan();

        assertThat(lines(new Verdicts(results)))
                .contains(
                        "Ahead of every peer | Keyed at 1,000,000 | 3.00x Esper | met",
                        "At least 3 times the fastest peer | Keyed at 1,000,000 | 3.00x Esper | met",
                        "At least a third of the ceiling | Keyed at 1,000,000 | 0.33x | met",
                        "At most 500 bytes a subscription | Keyed at 1,000,000 | 500 bytes | met",
                        "Added in under twice the parser's time | Keyed at 1,000,000 | 1.98x | met");
    }

    @Test
    void targetsAreMissedBeyondThem() {
        ran(ONTOBUS, measured(100_000, 400, 10));
        ran(ONTOBUS_XPATH, measured(100_000, 501, 20));
        othersRan();

        assertThat(lines(new Verdicts(results)))
                .filteredOn(line -> line.endsWith("| missed"))
                .hasSize(5);
    }

    @Test
    void everyTargetIsMissedWhereOntobusCannotRun() {
        ran(ONTOBUS, new Unable("it needs more heap"));
        othersRan();

        assertThat(lines(new Verdicts(results)))
                .filteredOn(line -> line.endsWith("| no figure | missed"))
                .hasSize(5);
    }

    @Test
    void aPartialRunClaimsNoMoreThanItSaw() {
        ran(ONTOBUS, measured(300_000, 500, 9));
        ran(ARTEMIS, measured(5, 700, 10));

        assertThat(lines(new Verdicts(results)))
                .contains("At least a third of the ceiling | not measured")
                .anyMatch(line -> line.startsWith("Ahead of every peer") && line.endsWith("met, of those run"));
    }

    @Test
    void saysWhatCouldNotRunAndWhy() {
        ran(ONTOBUS, measured(300_000, 500, 9));
        othersRan();
        results.skipped()
                .put(Kind.ALERTS, Kind.ALERTS.lacking(Path.of("absent")).orElseThrow());

        assertThat(lines(new MatchReport(results, 6)))
                .contains(
                        "event-ruler | cannot run",
                        "Keyed at 1,000,000, event-ruler: it needs more heap",
                        "Artemis, scanned | ~5.00")
                .anyMatch(line -> line.startsWith("match, Alerts: SKIPPED, as it needs the alerts in absent"));
    }

    @Test
    void saysWhenAnEngineFallsBehindTheChanges() {
        results.outcomes().put(new Cell(Kind.SKEWED, 1_000, ESPER), new Measured(500, 500, 3, 400, 1, 1));

        assertThat(lines(new MatchReport(results, 6)))
                .contains("Skewed at 1,000, Esper: it took only 400 changes a second");
    }

    @Test
    void aCellIsNotTriedIfTheSizeBeforeRulesItOut() {
        results.outcomes().put(new Cell(Kind.KEYED, 100_000, RULER), measured(1, 9_000, 1));
        results.outcomes().put(new Cell(Kind.KEYED, 100_000, SAXON), new Unable("too slow"));
        results.outcomes().put(new Cell(Kind.KEYED, 1_000, ESPER), measured(1, 9_000, 1));

        assertThat(results.foregone(MILLION.of(RULER), 6))
                .contains("not tried, as it would need 8 GB of heap, going by 100,000");
        assertThat(results.foregone(MILLION.of(RULER), 9)).isEmpty();
        assertThat(results.foregone(MILLION.of(SAXON), 6)).contains("not tried, as it could not run 100,000");
        assertThat(results.foregone(MILLION.of(ESPER), 6)).isEmpty();
        assertThat(results.foregone(new Cell(Kind.BOXES, 1_000_000, SAXON), 6)).isEmpty();
    }

    @Test
    void anOutcomeSurvivesAsText() {
        for (Outcome outcome :
                List.of(new Measured(1e7, 2, 3.5, 4, -5, 6), new Unable("too slow"), new Outcome.Wrong("it\nthrew"))) {
            assertThat(Outcome.parse(outcome.line())).isEqualTo(outcome);
        }
    }
}
