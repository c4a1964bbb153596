package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

class MatchComparisonTest {
    private final MatchOptions options = new MatchOptions();

    @Test
    void runsOneCellInAJvmOfItsOwn() throws Exception {
        options.workloads = List.of(Kind.BOXES);
        options.engines = List.of(Contestant.CEILING);
        options.heapGigabytes = 1;

        assertThat(MatchComparison.run(options, Effort.QUICK))
                .containsPattern("matches an event +[45]\\.\\d")
                .containsPattern("Ceiling +~?[\\d,.]+\n")
                .doesNotContain("Keyed", "Esper");
    }

    @Test
    void anEngineWhoseJvmFailsFailsTheRun() {
        options.workloads = List.of(Kind.KEYED);
        options.engines = List.of(Contestant.CEILING);
        options.jvm = List.of("-Xss1");

        assertThatThrownBy(() -> MatchComparison.run(options, Effort.QUICK))
                .isInstanceOf(CheckFailure.class)
                .hasMessageContainingAll("WRONG", "its JVM ended with status 1");
    }

    @Test
    void skipsAlertsVisiblyWithoutTheData(@TempDir Path empty) throws Exception {
        options.workloads = List.of(Kind.ALERTS);
        options.shared = empty;

        assertThat(MatchComparison.run(options, Effort.QUICK)).contains("Alerts: SKIPPED");
    }
}
