package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.storage.DataFolder;

class BackupCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderIsSavedCheckedAndRestored() throws IOException {
        Path data = folder.resolve("data");
        Path file = folder.resolve("monday.zip");
        Path restored = folder.resolve("restored");
        try (DataFolder held = DataFolder.open(data, true)) {
            Files.writeString(data.resolve("kept"), "x");
            Run early = Run.of("backup", "--data", data, file);
            assertThat(early.status()).isEqualTo(1);
            assertThat(early.err()).contains("in use");
        }

        assertThat(Run.of("backup", "--data", data, file).out()).startsWith("saved 2 files");
        assertThat(Run.of("restore", "--dry-run", "--data", restored, file).out())
                .contains("is sound");
        assertThat(restored).doesNotExist();
        assertThat(Run.of("restore", file).status()).isEqualTo(2);
        assertThat(Run.of("restore", "--data", restored, folder.resolve("typo.zip"))
                        .err())
                .contains("typo.zip");
        assertThat(Run.of("restore", "--data", restored, file).status()).isZero();
        assertThat(restored.resolve("kept")).hasContent("x");
    }
}
