package org.ontobus.correlation.authoring.replaying;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.NOON;
import static org.ontobus.testing.Fixtures.refusal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.correlation.RuleSet;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Fixtures;

class RecordingFileTest {
    private static final Ontology ONTOLOGY = Fixtures.ontology("""
            ex:Batch a owl:Class . ex:Item a owl:Class .
            ex:n rdfs:domain ex:Batch ; rdfs:range xsd:integer .
            ex:m a owl:FunctionalProperty ; rdfs:domain ex:Item ; rdfs:range xsd:integer .
            [] a ob:Mapping ; ob:from ex:Batch ; ob:to ex:Item ; ob:each "n" ; ex:m "." .""");

    @TempDir
    Path folder;

    private final List<String> ids = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();

    private static Recorded message(String sending, String type, String id) {
        return new Recorded(
                NOON.plusMillis(9),
                "events.Batch.north",
                Map.of(
                        "JMSMessageID",
                        sending,
                        "ob_id",
                        id,
                        "ob_typeIri",
                        "urn:ex#" + type,
                        "ob_time",
                        NOON.toEpochMilli()),
                "{\"n\": [1, 2]}".getBytes(UTF_8),
                true);
    }

    private Path record(Recorded... messages) {
        Path file = folder.resolve("day");
        try (Recorder recorder = Recorder.open(file)) {
            Stream.of(messages).forEach(message -> recorder.add(message, false));
        }
        return file;
    }

    private Replayer.Counts replay(byte[] recording) {
        ids.clear();
        problems.clear();
        Replayer.Listener listener = new Replayer.Listener() {
            @Override
            public void derived(String json) {}

            @Override
            public void warning(Problem problem) {
                problems.add(problem);
            }

            @Override
            public void error(Problem problem) {
                problems.add(problem);
            }

            @Override
            public void read(String id, String file, int line) {
                ids.add(id);
            }
        };
        Replayer.Options options =
                new Replayer.Options(Limits.DEFAULT, ONTOLOGY.baseEvent(), null, Duration.ZERO, null);
        try (Replayer replayer = new Replayer(new RuleSet(ONTOLOGY, List.of()), options, listener)) {
            replayer.read("day", new ByteArrayInputStream(recording));
            return replayer.finish();
        }
    }

    @Test
    void anyBodyComesBackByteForByte() throws IOException {
        for (byte[] body : List.of("é\n\"\u2028".getBytes(UTF_8), new byte[] {(byte) 0xff, 0, 10}, new byte[0])) {
            Recorded back = Recorded.read(
                    new Recorded(NOON, "events", Map.of("n", 1, "on", true, "t", "1"), body, false).line());

            assertThat(back.body()).isEqualTo(body);
            assertThat(back.properties()).isEqualTo(Map.of("n", 1, "on", true, "t", "1"));
        }
    }

    @Test
    void aDocumentThatCameOnceForEachOfItsEventsIsReadOnceAndKeepsTheirIdentities() throws IOException {
        Path file = record(
                message("a", "Batch", "urn:a"),
                message("b", "Item", "urn:b1"),
                message("a", "Item", "urn:a1"),
                message("a", "Item", "urn:a2"),
                message("b", "Item", "urn:b2"),
                message("c", "Item", "urn:c2"));

        replay(Files.readAllBytes(file));

        String place = "urn:ontobus:file:day:";
        assertThat(ids)
                .containsExactly(
                        "urn:a",
                        "urn:a1",
                        "urn:a2",
                        place + 3,
                        "urn:b1",
                        "urn:b2",
                        place + 7,
                        place + "7.2",
                        place + "7.3");
    }

    @Test
    void messagesThatAreAlikeButForTheirIdentitiesAreEachReplayed() throws IOException {
        replay(Files.readAllBytes(record(message("", "Batch", "urn:a"), message("", "Batch", "urn:b"))));

        assertThat(ids).hasSize(6).doesNotHaveDuplicates().contains("urn:a", "urn:b");
    }

    @Test
    void aRecordingThatIsCutOffAnywhereLosesOnlyItsLastMessage() throws IOException {
        int first = (int) Files.size(record(message("a", "Batch", "urn:a")));
        Path file = record(message("b", "Batch", "urn:b"));
        byte[] whole = Files.readAllBytes(file);

        for (int length = first + 1; length < whole.length - 1; length += 7) {
            assertThat(replay(Arrays.copyOf(whole, length)).refused()).isZero();
            assertThat(ids).hasSize(3).startsWith("urn:a");
            assertThat(problems).singleElement().asString().startsWith("day:3: the last line was cut off");
        }

        Files.write(file, Arrays.copyOf(whole, whole.length - 9));
        replay(Files.readAllBytes(record(message("c", "Batch", "urn:c"))));
        assertThat(ids).contains("urn:a", "urn:c").doesNotContain("urn:b");
        assertThat(problems).isEmpty();
    }

    @Test
    void aDamagedLineOrAnUnknownVersionIsRefused() throws IOException {
        String text = Files.readString(record(message("a", "Batch", "urn:a")));

        assertThat(replay(text.replaceFirst("\n", "\n{oops\n").getBytes(UTF_8)).refused())
                .isOne();
        assertThat(ids).contains("urn:a");
        assertThat(replay(text.replaceFirst(":1}", ":2}").getBytes(UTF_8)).events())
                .isZero();
        assertThat(problems).singleElement().asString().contains("the recording is from a later release");
    }

    @Test
    void anotherFileIsLeftAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "mine");

        assertThat(refusal(() -> Recorder.open(notes)).message()).contains("is no recording");
        assertThat(notes).hasContent("mine");
    }
}
