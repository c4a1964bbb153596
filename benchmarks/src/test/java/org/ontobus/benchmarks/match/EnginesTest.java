package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.engines.Engine;
import org.ontobus.benchmarks.match.workloads.Kind;
import org.ontobus.benchmarks.match.workloads.Workload;
import org.ontobus.testing.Shared;

@Tag("long")
class EnginesTest {
    static Stream<Arguments> cells() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(Contestant.values())
                        .filter(contestant -> contestant.runs(kind))
                        .map(contestant -> Arguments.of(kind, contestant)));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void agreesWithTheScan(Kind kind, Contestant contestant) {
        // Artemis parses an alert again for each filter.
        int events = kind == Kind.ALERTS && contestant == Contestant.ARTEMIS ? 5 : 100;
        Workload workload =
                Shortened.of(kind.workload(200, kind == Kind.ALERTS ? Shared.path("") : Path.of("")), events);

        try (Engine<?> engine = contestant.start(kind, workload)) {
            assertThat(fillChangeAndCheck(engine, workload)).isEqualTo(events);
        }
    }

    private static <F> int fillChangeAndCheck(Engine<F> engine, Workload workload) {
        for (int number = 0; number < workload.size(); number++) {
            engine.add(number, engine.express(workload.filter(number)));
        }
        Churn<F> churn = new Churn<>(engine, workload);
        if (workload.changesPerSecond() > 0) {
            IntStream.range(0, 301).forEach(change -> churn.change());
        }
        return SameMatches.check(engine, workload, churn, 100, () -> true);
    }
}
