package org.ontobus.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder of public data and acceptance cases beside the project. */
public final class Shared {
    private Shared() {}

    /** Skips the calling test where the folder is absent, but fails it in CI. */
    public static Path path(String relative) {
        Path shared = Path.of("../../shared").toAbsolutePath().normalize();
        if ("true".equals(System.getenv("CI"))) {
            assertThat(shared)
                    .as("CI needs the shared folder beside the project")
                    .isDirectory();
        }
        assumeTrue(Files.isDirectory(shared), "needs the shared folder beside the project");
        return shared.resolve(relative);
    }

    /** A family's schema, then its events. */
    public static List<Path> inputs(String family) throws IOException {
        return lines(family + ".inputs.txt").stream()
                .map(line -> path("data/" + line))
                .toList();
    }

    public static List<String> lines(String caseFile) throws IOException {
        return Files.readAllLines(path("acceptance/cases/" + caseFile)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
