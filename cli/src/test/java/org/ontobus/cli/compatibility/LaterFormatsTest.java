package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.ontobus.cli.compatibility.Journals.spelled;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;
import org.ontobus.broker.status.Meshes;
import org.ontobus.cli.Run;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.manet.Peer;
import org.ontobus.manet.storing.DiskShelf;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Each format is given the next version, and must be refused by name. One node's folder goes through all the refusals that concern
 * it, and must then be whole.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LaterFormatsTest {
    private static final byte[] SECOND = Arrays.copyOf(new byte[] {2}, 64);
    private static final byte[] SECOND_CODED = new Encoder().number(2).toBytes();
    private static final String SECOND_JSON = "{\"format\":2}";

    private Path scratch;
    private Release release;
    private Surroundings around;
    private StoredGrid grid;
    private Path data;

    /** {@code refusal} meets the later version, and gives what is said of it. */
    private record Row(String name, Callable<String> refusal) {
        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeAll
    void unpack(@TempDir Path folder) throws IOException {
        scratch = folder;
        release = Release.latest();
        around = new Surroundings();
        grid = new StoredGrid(release, around);
        data = around.adopt(release.unpack("river", scratch));
    }

    List<Row> formats() {
        return List.of(
                marker("the data folder", "ontobus.format", "format "),
                marker("the address of a primary or backup", "ontobus.primary", "format="),
                // One class reads all the maps. These are opened at different stages of a start.
                map("schema-revisions"),
                map("grid-postings"),
                map("subscriptions"),
                journal(
                        "what is stored of the active events",
                        "journal",
                        "\\x6f(.)[\\x00-\\x05]\\x00.{7}\\x00{7}\\x01",
                        "\1",
                        "\2"),
                queue("what is stored for the queries", "ontobus.queries.store", "\2", "\4"),
                queue("the log of the rule", "ontobus.rules.logs", "\1", "\2"),
                queue("a retained event", "ontobus.lifecycle.retained", "\1", "\2"),
                reader("a rule's log", "RuleLog$Stored", "read", SECOND_CODED),
                reader("an event that waits for the rules", "Arrival", "read", SECOND_CODED),
                reader("an event that waits for the rules", "correlating/Parcel", "read", SECOND),
                reader(
                        "the state of a rule's incidents",
                        "Snapshots",
                        "restore",
                        null,
                        Base64.getEncoder().encodeToString(SECOND_CODED)),
                reader("an event for the queries", "Wrapping", "open", SECOND_CODED, null, null),
                reader("a stored event", "Outgoing", "unpack", SECOND),
                reader("an event on a link", "Piece", "read", SECOND),
                reader("a letter on events' lives", "lifecycle/Letter", "read", SECOND),
                reader("a signal of another node", "Signals", "read", SECOND_JSON.getBytes(UTF_8)),
                reader(
                        "a gateway's record",
                        "gateway/Json",
                        "read",
                        SECOND_JSON.getBytes(UTF_8),
                        Map.class,
                        "a gateway's record"),
                new Row(
                        "the event's normal form",
                        () -> refusal(() ->
                                NormalForm.read(SECOND_JSON, Schemas.NONE.compile(), Limits.DEFAULT, Release.NOW))),
                new Row(
                        "the report of a mesh",
                        () -> refusal(() -> new Meshes(InstantSource.system()).take("valley", SECOND_JSON))),
                new Row("the backup", this::laterBackup),
                peer(
                        "the data folder",
                        folder -> Files.writeString(folder.resolve("mesh.format"), "ontobus mesh data format 2")),
                peer("a stored ontology", folder -> {
                    try (DiskShelf shelf = DiskShelf.open(folder)) {
                        shelf.put(shelf.keys("edition/").get(0), SECOND);
                    }
                }),
                file("the file of users", "ontobus-users 2", "user", "list", "--users"),
                file("the manifest", "version: 2", "conform"),
                file("the file of tests", "version: 2", "rule", "test"),
                file(
                        "the recording",
                        "{\"ontobus-recording\":2}",
                        "rule",
                        "replay",
                        "--schemas",
                        release.given("river.ttl"),
                        "--rules",
                        release.given("rules/flood.incidents")));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aLaterVersionIsRefusedByName(Row row) throws Exception {
        assertThat(row.refusal().call()).contains(row.name(), "is from a later release", "[later-release]");
    }

    @AfterAll
    void nothingIsLost() throws Exception {
        try (Surroundings closing = around) {
            grid.assertWhole(data);
        }
    }

    private Row marker(String name, String file, String before) {
        return new Row(name, () -> {
            Path path = data.resolve(file);
            String text = Files.readString(path);
            Files.writeString(path, text.replace(before + 1, before + 2));
            try {
                String said = refusedStart();
                assertThat(path).content().contains(before + 2);
                return said;
            } finally {
                Files.writeString(path, text);
            }
        });
    }

    private Row map(String map) {
        return journal(
                "the journal's map ontobus." + map,
                "bindings",
                spelled("ontobus." + map) + "[^{]{1,400}?" + spelled("{\"format\":") + "(.)",
                "1",
                "2");
    }

    /** A stored message has its address, two lengths, and then its body. */
    private Row queue(String name, String queue, String present, String later) {
        return journal(name, "journal", "\\x01.{8}\\x01\\x00{3}." + spelled(queue) + ".{8}(.)", present, later);
    }

    /** The group {@code (.)} of the pattern is the version. */
    private Row journal(String name, String folder, String pattern, String present, String later) {
        return new Row(name, () -> {
            Path files = data.resolve(folder);
            assertThat(Journals.overwrite(files, pattern.replace("(.)", "(" + present + ")"), later))
                    .isPositive();
            try {
                return refusedStart();
            } finally {
                Journals.overwrite(files, pattern.replace("(.)", "(" + later + ")"), present);
            }
        });
    }

    /** For what lies within another format, or is on its way somewhere. The reader is a static method. */
    private static Row reader(String name, String type, String method, Object... arguments) {
        return new Row(name, () -> {
            Method read = Stream.of(Sources.load(type).getDeclaredMethods())
                    .filter(each -> each.getName().equals(method) && each.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow();
            return refusal(() -> ReflectionSupport.invokeMethod(read, null, arguments));
        });
    }

    private Row peer(String name, IOConsumer<Path> raise) {
        return new Row(name, () -> {
            Path folder = release.unpack("gauge", Files.createTempDirectory(scratch, "peer"));
            raise.accept(folder);
            return refusal(() -> Peer.builder().port(0).data(folder).start().close());
        });
    }

    /** The file is the command's last argument. */
    private Row file(String name, String text, Object... command) {
        return new Row(name, () -> {
            Path file = Files.writeString(
                    scratch.resolve(text.startsWith("{") ? "later.jsonl" : "later.test.yaml"), text + "\n");
            Run run = Run.of(Stream.concat(Stream.of(command), Stream.of(file)).toArray());
            assertThat(run.status()).isOne();
            assertThat(file).hasContent(text);
            return run.err() + run.out();
        });
    }

    private String laterBackup() throws IOException {
        Path zip = Files.copy(release.folder().resolve("hill.zip"), scratch.resolve("later.zip"));
        try (FileSystem entries = FileSystems.newFileSystem(zip)) {
            Files.writeString(entries.getPath("ontobus.backup-format"), "ontobus backup format 2");
        }
        Run run = Run.of("restore", zip, "--data", scratch.resolve("never"));
        assertThat(scratch.resolve("never")).doesNotExist();
        return run.err();
    }

    private String refusedStart() {
        return refusal(() -> grid.river(data).start().close());
    }

    private static String refusal(ThrowingCallable work) {
        RefusedException refusal = catchThrowableOfType(RefusedException.class, work);
        return refusal == null ? "no refusal" : refusal.getMessage();
    }
}
