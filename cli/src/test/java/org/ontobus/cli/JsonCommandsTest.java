package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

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
        assertThat(Run.of("schema", "export", "Swell").status()).isEqualTo(2);
    }
}
