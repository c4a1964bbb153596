package org.ontobus.benchmarks.plotting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlotsTest {
    private static final List<String> TABLE = List.of(
            "| | Size | Ontobus | A & B |",
            "|---|--:|--:|--:|",
            "| Keyed | 10 | 1,000 | **250 (missed)** |",
            "| | 20 | ~5 | – |",
            "");

    @Test
    void theManualsPlotsShowWhatItsTablesSay() throws IOException {
        Path docs = Path.of("..", "docs");
        Map<String, String> plots = Plots.of(Files.readAllLines(docs.resolve("performance.md")));

        assertThat(docs.resolve("plots").toFile().list()).hasSameSizeAs(plots.keySet());
        plots.forEach((path, svg) ->
                assertThat(docs.resolve(path)).as("run benchmarks/run plots").hasContent(svg));
    }

    @Test
    void eachGroupIsDrawnToItsOwnScale() {
        String svg = draw("Ontobus; A & B by Size");

        assertThat(Pattern.compile("width=\"(\\d+)\" height=\"15\"")
                        .matcher(svg)
                        .results()
                        .map(found -> found.group(1)))
                .containsExactly("340", "85", "340");
        assertThat(svg).contains(">Keyed, 20<", ">A &amp; B<", ">250 (missed)<");
    }

    @Test
    void aColumnThatTheTableLacksIsNamed() {
        assertThatThrownBy(() -> draw("Esper")).hasMessageContaining("the column Esper");
    }

    private static String draw(String columns) {
        List<String> page = new ArrayList<>(TABLE);
        page.add("![Rates](plots/rates.svg \"" + columns + "\")");
        return Plots.of(page).get("plots/rates.svg");
    }
}
