package org.ontobus.benchmarks.match.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.benchmarks.match.engines.Language;
import org.ontobus.testing.Shared;

class WorkloadTest {
    @ParameterizedTest
    @CsvSource({
        "KEYED, 1000, 2, 4", "KEYED, 10000, 2, 4", "BOXES, 1000, 4, 6", "BOXES, 10000, 4, 6",
        "SKEWED, 1000, 5, 15", "SKEWED, 10000, 10, 40", "ALERTS, 1000, 2, 10", "ALERTS, 10000, 5, 30"
    })
    void anEventHasAFewMatches(Kind kind, int size, double least, double most) {
        Workload workload = kind.workload(size, kind == Kind.ALERTS ? Shared.path("") : Path.of(""));
        List<Term> filters = IntStream.range(0, size).mapToObj(workload::filter).toList();

        double mean = workload.documents().stream()
                .limit(200)
                .mapToLong(event -> filters.stream()
                        .filter(filter -> filter.holds(event.item()))
                        .count())
                .average()
                .orElseThrow();

        assertThat(mean).isBetween(least, most);
    }

    @ParameterizedTest
    @ValueSource(strings = {" OR ", " <> ", " LIKE "})
    void aTenthOfSkewedIsOfEachFurtherForm(String operator) {
        List<String> selectors = new Skewed(1_000)
                .examples().stream()
                        .map(filter -> Language.SQL.write("Disc", filter))
                        .toList();

        assertThat(selectors.stream()
                                .filter(selector -> selector.contains(operator))
                                .count()
                        / (double) selectors.size())
                .isBetween(0.08, 0.12);
    }

    @Test
    void aFilterStaysWithinOneBlock() {
        Item alert = new Item(Map.of("info", List.of(info("en", "Met"), info("fr", "Geo"))));
        Term english = new Term.Is("language", "en");

        assertThat(Term.within("info", english, new Term.Is("category", "Met")).holds(alert))
                .isTrue();
        assertThat(Term.within("info", english, new Term.Is("category", "Geo")).holds(alert))
                .isFalse();
    }

    private static Item info(String language, String category) {
        return new Item(Map.of("language", List.of(language), "category", List.of(category)));
    }
}
