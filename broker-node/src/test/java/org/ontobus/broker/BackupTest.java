package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.broker.storage.Backups;
import org.ontobus.broker.storage.DataFolder;
import org.ontobus.testing.Fixtures;

class BackupTest {
    @TempDir
    Path folder;

    @Test
    void aRestoredNodeHasItsSchemasSubscriptionsAndBacklogs() throws Exception {
        Path data = folder.resolve("old data");
        Path file = folder.resolve("backups/monday.zip");
        String large = Fixtures.order("id='3'", "<customer>" + "c".repeat(600_000) + "</customer>");
        try (TestNode node = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            durable(node).close();
            for (String order : List.of(TestNode.order(1), TestNode.order(50), TestNode.order(2), large)) {
                node.publish("events", order);
            }
            assertThatThrownBy(() -> Backups.save(data, file)).hasMessageContaining("first stop its node");
            assertThat(file).doesNotExist();
        }

        Backups.Size saved = Backups.save(data, file);
        Path restored = folder.resolve("new data");

        assertThat(Backups.restore(file, restored)).isEqualTo(saved);
        try (TestNode node = new TestNode(Node.builder(restored))) {
            node.publish("events", TestNode.order(60));
            node.publish("events", TestNode.order(4));
            assertThat(TestGrid.receive(durable(node), 4)).containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void theOtherNodesTakeNoNewEventOfARestoredOneForARepeat() throws Exception {
        Path file = folder.resolve("a.zip");
        try (TestGrid grid = new TestGrid(folder)) {
            grid.start("b", node -> node.schemas(TestNode.SHOP).registrar("b"));
            grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("b").peer(grid.address("b")));
            MessageConsumer far = grid.on("b").subscribe("events.Sale", null);
            grid.settle();
            grid.stop("a");
            Backups.save(folder.resolve("a"), file);

            for (int first : List.of(0, 100)) {
                Files.move(folder.resolve("a"), folder.resolve("lost" + first));
                Backups.restore(file, folder.resolve("a"));
                TestNode restored = grid.start("a");
                grid.settle();
                List<Integer> ids = IntStream.range(first, first + 60).boxed().toList();
                for (int id : ids) {
                    restored.publish("events", TestNode.order(id));
                }
                assertThat(TestGrid.receive(far, ids.size())).isEqualTo(ids);
                grid.stop("a");
            }
        }
    }

    @Test
    void nothingIsOverwrittenOrMadeByMistake() throws IOException {
        Path file = smallBackup();
        Path data = folder.resolve("data");

        assertThatThrownBy(() -> Backups.save(data, file)).hasMessageContaining("exists already");
        assertThatThrownBy(() -> Backups.save(data, data.resolve("x.zip")))
                .hasMessageContaining("folder that it copies");
        assertThatThrownBy(() -> Backups.save(folder.resolve("typo"), folder.resolve("x.zip")))
                .hasMessageContaining("no node's data folder");
        assertThatThrownBy(() -> Backups.restore(file, data)).hasMessageContaining("is not empty");
        assertThatThrownBy(() -> Backups.restore(file, file)).hasMessageContaining("it is a file");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("data", "small.zip");
    }

    @Test
    void aDamagedBackupIsRefusedBeforeAnythingIsWritten() throws IOException {
        byte[] sound = Files.readAllBytes(smallBackup());
        byte[] flipped = sound.clone();
        flipped[sound.length / 2] ^= 1;
        Path target = folder.resolve("target");

        for (byte[] bytes : List.of(flipped, Arrays.copyOf(sound, sound.length - 30), new byte[0])) {
            Path file = Files.write(folder.resolve("damaged.zip"), bytes);
            assertThatThrownBy(() -> Backups.restore(file, target)).hasMessageContaining("is damaged");
        }
        assertThat(target).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "ontobus.backup-format, ontobus backup format 2, from a later release",
        "data/ontobus.format, ontobus data format 2, from a later release",
        "data/../outside, x, out of place",
        "data//outside, x, out of place",
        "outside, x, out of place"
    })
    void aForeignEntryIsRefused(String name, String text, String reason) throws IOException {
        Map<String, String> entries = new HashMap<>(Map.of(
                "ontobus.backup-format", "ontobus backup format 1", "data/ontobus.format", "ontobus data format 1"));
        entries.put(name, text);
        Path file = folder.resolve("foreign.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }

        assertThatThrownBy(() -> Backups.restore(file, folder.resolve("target")))
                .hasMessageContaining(reason);
        assertThat(folder.toFile().list()).containsExactly("foreign.zip");
    }

    @Test
    void noNodeStartsOnHalfARestore() throws IOException {
        Files.writeString(folder.resolve("ontobus.format"), "being restored");

        assertThatThrownBy(() -> Node.builder(folder).port(0).httpPort(0).start())
                .hasMessageContaining("restore again");
    }

    private Path smallBackup() throws IOException {
        Path data = folder.resolve("data");
        DataFolder.open(data, false).close();
        byte[] noise = new byte[20_000];
        new Random(1).nextBytes(noise);
        Files.write(data.resolve("noise"), noise);
        Backups.save(data, folder.resolve("small.zip"));
        return folder.resolve("small.zip");
    }

    private static MessageConsumer durable(TestNode node) throws JMSException {
        return node.session.createDurableConsumer(node.session.createTopic("events.Sale"), "small", "id < 10", false);
    }
}
