package org.ontobus.manet.storing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Shelf;
import org.ontobus.ontology.problems.RefusedException;

class DiskShelfTest {
    @TempDir
    Path folder;

    @Test
    void behavesAsAShelfInMemoryAcrossRestarts() {
        Random random = new Random(1);
        Shelf plain = new MemoryShelf();
        for (int start = 0; start < 4; start++) {
            try (DiskShelf disk = DiskShelf.open(folder)) {
                for (int step = 0; step < 1500; step++) {
                    String key = random.nextInt(4) + "/é" + random.nextInt(50);
                    byte[] record = new byte[random.nextInt(3) * random.nextInt(4000)];
                    random.nextBytes(record);
                    assertThat(disk.get(key)).isEqualTo(plain.get(key));
                    assertThat(disk.keys(key.substring(0, 2))).isEqualTo(plain.keys(key.substring(0, 2)));
                    boolean removed = random.nextInt(3) == 0;
                    for (Shelf shelf : List.of(plain, disk)) {
                        if (removed) {
                            shelf.remove(key);
                        } else {
                            shelf.put(key, record);
                        }
                    }
                    if (random.nextInt(100) == 0) {
                        disk.sync();
                    }
                }
            }
        }
    }

    @Test
    void usesItsRoomAgain() throws IOException {
        try (DiskShelf shelf = DiskShelf.open(folder)) {
            for (int i = 0; i < 600; i++) {
                shelf.put("kept/" + i, new byte[20]);
                shelf.put("passing/" + i, new byte[20_000]);
                shelf.remove("passing/" + (i - 5));
                shelf.sync();
            }
            assertThat(Files.size(folder.resolve("mesh.shelf"))).isLessThan(3 << 20);
        }
    }

    @Test
    void keepsWhatWasSyncedWhenItsProcessIsKilled() throws Exception {
        for (int round = 1; round <= 3; round++) {
            Process writer = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx24m",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Writer.class.getName(),
                            folder.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            int synced = 0;
            try (BufferedReader said = writer.inputReader(UTF_8)) {
                for (int line = 0; line < 37 * round; line++) {
                    synced = Integer.parseInt(said.readLine());
                }
                assertThatThrownBy(() -> DiskShelf.open(folder)).hasMessageContaining("in use");
            } finally {
                writer.destroyForcibly().waitFor();
            }
            try (DiskShelf shelf = DiskShelf.open(folder)) {
                int count = shelf.keys("").size();
                assertThat(count).isGreaterThan(synced);
                IntStream.range(0, count)
                        .forEach(i -> assertThat(shelf.get("n" + i)).isEqualTo(Writer.record(i)));
            }
        }
    }

    @Test
    void refusesAFolderThatIsInUseOrLaterOrDamaged() throws IOException {
        try (DiskShelf shelf = DiskShelf.open(folder)) {
            shelf.put("a", new byte[1]);
            assertThatThrownBy(() -> DiskShelf.open(folder)).hasMessageContaining("in use");
        }
        assertThatThrownBy(() -> DiskShelf.open(folder.resolve("mesh.lock"))).hasMessageContaining("it is a file");
        Files.writeString(folder.resolve("mesh.shelf"), "no shelf".repeat(2000));
        assertThatThrownBy(() -> DiskShelf.open(folder))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("mesh.shelf");
        Files.writeString(folder.resolve("mesh.format"), "ontobus mesh data format 2");
        assertThatThrownBy(() -> DiskShelf.open(folder)).hasMessageContainingAll("later release", "format 2");
    }

    @Test
    void servesAThreadThatWasInterrupted() {
        try (DiskShelf shelf = DiskShelf.open(folder)) {
            shelf.put("a", new byte[] {7});
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        try (DiskShelf shelf = DiskShelf.open(folder)) {
            assertThat(shelf.get("a")).containsExactly(7);
        }
    }

    /** Adds records until it is killed, and says the number of each once it is synced. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] args) {
            try (DiskShelf shelf = DiskShelf.open(Path.of(args[0]))) {
                for (int i = shelf.keys("").size(); i < 100_000; i++) {
                    shelf.put("n" + i, record(i));
                    shelf.sync();
                    System.out.println(i);
                }
            }
        }

        static byte[] record(int number) {
            byte[] record = new byte[number % 7 * 5000];
            new Random(number).nextBytes(record);
            return record;
        }
    }
}
