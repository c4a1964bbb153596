package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.benchmarks.harness.CheckFailure;

class SameMatchesTest {
    @Test
    void theEnginesAgreeOnEveryWorkload() throws Exception {
        for (Workload workload : Workload.all()) {
            List<Query> queries = workload.queries(200);
            List<Disc> events = workload.events(200, 50);
            Engine index = new IndexEngine(queries, events);

            SameMatches.check(index, new SaxonScan(queries, events), events.size());
            SameMatches.check(index, new JavaScan(queries, events), events.size());
        }
    }

    @Test
    void anEventHasAFewMatchesAtAnySize() {
        for (int subscriptions : List.of(200, 5_000)) {
            assertThat(JavaScan.meanMatches(new Keyed(), subscriptions)).isBetween(2.0, 4.0);
            assertThat(JavaScan.meanMatches(new Boxes(), subscriptions)).isBetween(4.0, 6.0);
        }
    }

    @Test
    void ignoresOrder() {
        SameMatches.check(event -> List.of(2, 1), event -> List.of(1, 2), 3);
    }

    @Test
    void failsOnAMissingWrongOrRepeatedMatch() {
        for (List<Integer> wrong : List.of(List.of(1), List.of(1, 3), List.of(1, 2, 2))) {
            assertThatThrownBy(() ->
                            SameMatches.check(event -> event == 2 ? wrong : List.of(1, 2), event -> List.of(1, 2), 3))
                    .isInstanceOf(CheckFailure.class)
                    .hasMessageContaining("event 2");
        }
    }

    @Test
    void failsWhenNothingMatches() {
        assertThatThrownBy(() -> SameMatches.check(event -> List.of(), event -> List.of(), 3))
                .isInstanceOf(CheckFailure.class);
    }
}
