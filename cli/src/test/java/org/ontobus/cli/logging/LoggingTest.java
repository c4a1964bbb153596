package org.ontobus.cli.logging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.broker.access.Audit;

class LoggingTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    @Test
    void anEnginesRepeatsAreTalliedUntilItHasBeenQuiet() {
        Repeats repeats = new Repeats();

        assertThat(IntStream.rangeClosed(1, 150)
                        .mapToObj(id -> entry("org.apache", "AMQ142005: record " + id))
                        .filter(repeats::isLoggable)
                        .map(LogRecord::getMessage))
                .containsExactly(
                        "AMQ142005: record 1", "AMQ142005: record 10 (10 times)", "AMQ142005: record 100 (100 times)");
        assertThat(repeats.isLoggable(entry("org.apache", "AMQ142006: record 1")))
                .isTrue();
        LogRecord later = entry("org.apache", "AMQ142005: record 151");
        later.setInstant(NOON.plusSeconds(3601));
        assertThat(repeats.isLoggable(later)).isTrue();
    }

    @Test
    void noAdministrativeChangeIsTakenForARepeat() {
        Repeats repeats = new Repeats();

        assertThat(Stream.generate(() -> entry(Audit.LOGGER, "ann: removed a rule"))
                        .limit(3))
                .allMatch(repeats::isLoggable);
    }

    @Test
    void anExceptionWithoutWordsIsToldByItsPlace() {
        LogRecord entry = entry("x", "null");
        entry.setThrown(new IllegalStateException());

        assertThat(new LogLines(false, false).format(entry))
                .contains("warning: java.lang.IllegalStateException in " + LoggingTest.class.getName());
    }

    @Test
    void anEntryIsOneLineWhateverItHolds() throws IOException {
        LogRecord entry = entry("x", "first\n\"second\" \u001b[2J");
        entry.setThrown(new IOException("no\nroom"));

        assertThat(new LogLines(false, false).format(entry))
                .hasLineCount(1)
                .startsWith("2030-01-01T12:00:00Z warning: first")
                .doesNotContain("\u001b");
        String line = new LogLines(true, true).format(entry);
        assertThat(line).hasLineCount(1);
        JsonNode json = new ObjectMapper().readTree(line);
        assertThat(json.get("message").asText()).isEqualTo(entry.getMessage() + ": java.io.IOException: no\nroom");
        assertThat(json.get("level").asText()).isEqualTo("warning");
        assertThat(json.get("trace").toString()).contains("LoggingTest");
    }

    private static LogRecord entry(String logger, String message) {
        LogRecord entry = new LogRecord(Level.WARNING, message);
        entry.setLoggerName(logger);
        entry.setInstant(NOON);
        return entry;
    }
}
