package org.ontobus.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
    @TempDir
    Path folder;

    private static Run simulate(Object... options) {
        return Run.of(Stream.concat(Stream.of("manet", "simulate"), Stream.of(options))
                .toArray());
    }

    private static JsonNode figures(Object... options) throws IOException {
        Run run =
                simulate(Stream.concat(Stream.of("--json"), Stream.of(options)).toArray());
        assertThat(run.err()).isEmpty();
        return new ObjectMapper().readTree(run.out());
    }

    @Test
    void protocolsMeetTheSameTraffic() throws IOException {
        JsonNode ecco = figures("--protocol", "ecco", "--seed", 3, "--nodes", 12, "--side", 400, "--duration", "20s");
        JsonNode flood = figures("--protocol", "flood", "--seed", 3, "--nodes", 12, "--side", 400, "--duration", "20s");

        assertThat(ecco.fieldNames())
                .toIterable()
                .contains("wanted", "delivered", "unwanted", "duplicates", "transmissions", "bytes");
        assertThat(ecco.get("delivered").asLong())
                .isPositive()
                .isEqualTo(flood.get("wanted").asLong());
        assertThat(ecco.get("bytes").asLong()).isLessThan(flood.get("bytes").asLong());
    }

    @Test
    void durableEventsCrossAGapInATraceThatPlainOnesDoNot() throws IOException {
        String shuttle = IntStream.range(0, 20)
                .mapToObj(i -> 100 * i + (i % 2 == 0 ? " a b\n" : " b c\n"))
                .collect(joining());
        Path trace = Files.writeString(folder.resolve("a<b>.txt"), shuttle);
        Path page = folder.resolve("run.html");
        JsonNode durable = figures("--trace", trace, "--seed", 2, "--html", page);

        assertThat(durable.get("delivered").asLong())
                .isEqualTo(durable.get("possible").asLong());
        assertThat(figures("--trace", trace, "--seed", 2, "--best-effort")
                        .get("delivered")
                        .asLong())
                .isLessThan(durable.get("delivered").asLong());
        assertThat(Files.readString(page))
                .contains("3 nodes of a&lt;b>.txt", "<polyline", "<canvas")
                .doesNotContain("http")
                .doesNotContainPattern("\\{\\{\\w+}}");
    }

    @Test
    void aggregatingIsComparedWithCollecting() {
        assertThat(simulate("--aggregate", "--nodes", 6, "--side", 200, "--duration", "10s")
                        .out())
                .containsPattern("tag +100.0%");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --nodes 1              | --nodes is 1, but must be from 2 to 2000
            --speed NaN            | --speed is NaN
            --loss 20              | --loss is 20, but must be from 0 to 1
            --subscribers 46       | must be from 0 to 45
            --duration 30d         | lower --events or --duration
            --trace x --speed 3    | --speed does not go with --trace
            --protocol gossip      | ecco
            """)
    void wrongUsageIsNamed(String options, String message) {
        Run run = simulate((Object[]) options.split(" ", -1));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
