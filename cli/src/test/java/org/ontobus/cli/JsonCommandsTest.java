package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;

class JsonCommandsTest {
    private static final String SCHEMAS = "../samples/json/schemas";
    private static final String LINES = "../samples/json/events/2-vendor.jsonl";

    @Test
    void theSampleConforms() {
        assertThat(Run.of("conform", "../samples/json").out()).endsWith("4 passed, 0 failed\n");
    }

    @Test
    void typeStandsForTheTopic() {
        Run untyped = Run.of("normalize", "--schemas", SCHEMAS, LINES);

        assertThat(Run.of("normalize", "--schemas", SCHEMAS, "--type", "Swell", LINES)
                        .out()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .contains("\"metres\":4.75");
        assertThat(untyped.status()).isEqualTo(1);
        assertThat(untyped.err()).contains("2-vendor.jsonl:1: the JSON names no type", "--type TYPE");
    }

    @Test
    void exportPrintsTheSchemaOrTheNearestTypes() {
        Run wrong = Run.of("schema", "export", "--schemas", SCHEMAS, "Swel");

        assertThat(Run.of("schema", "export", "--schemas", SCHEMAS, "Swell").out())
                .contains("\"title\": \"Swell\"", "The waves at one buoy.");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.err()).contains("allowed: Swell");
    }

    @Test
    void aPushBringsItsContextAndTheNodeExportsWhatItHas(@TempDir Path folder) throws IOException {
        Path edited = Files.createDirectory(folder.resolve("edited"));
        Files.copy(Path.of(SCHEMAS, "buoy.ttl"), edited.resolve("buoy.ttl"));
        Files.writeString(
                edited.resolve("vendor.context.json"),
                Files.readString(Path.of(SCHEMAS, "vendor.context.json")).replace("\"hs\"", "\"wave\""));
        String named = "{\"@context\": \"https://vendor.invalid/vendor.context.json\", \"wave\": \"high\"}";
        try (Node node =
                Node.builder(folder.resolve("data")).port(0).httpPort(0).start()) {
            assertThat(Run.of("schema", "add", "--node", node.httpUrl(), SCHEMAS + "/buoy.ttl")
                            .status())
                    .isZero();
            assertThat(Run.of("publish", "--url", node.url(), "--topic", "events.Swell", "../samples/json/refused")
                            .err())
                    .contains("/Swell/metres");
            assertThat(Run.of("schema", "export", "--node", node.httpUrl(), "Swell"))
                    .isEqualTo(Run.of("schema", "export", "--schemas", SCHEMAS, "Swell"));
            assertThat(Run.of("schema", "export", "--node", node.httpUrl(), "Swel")
                            .err())
                    .contains("allowed: Swell");
            assertThat(Run.of("schema", "export", "--schemas", SCHEMAS, "--node", node.httpUrl(), "Swell")
                            .status())
                    .isEqualTo(2);

            Run renamed = Run.of("schema", "add", "--node", node.httpUrl(), edited);
            assertThat(renamed.status()).isEqualTo(1);
            assertThat(renamed.out()).contains("Swell has lost the key hs");
            assertThat(Run.of("schema", "add", "--force", "--node", node.httpUrl(), edited)
                            .status())
                    .isZero();
            assertThat(Run.withInput(named, "publish", "--url", node.url(), "--topic", "events.Swell", "-")
                            .err())
                    .contains("/Swell/metres");
        }
    }
}
