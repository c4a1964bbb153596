package org.ontobus.benchmarks.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The real CAP alerts of the public data.
 *
 * @param shared the folder that holds {@code data/cap}
 */
public record PublicAlerts(Path shared) {
    public static final PublicAlerts BESIDE_THE_PROJECT = new PublicAlerts(Path.of("../shared"));

    private static final String SCHEMA = "schema/CAP-v1.2.xsd";

    public Path folder() {
        return shared.resolve("data/cap");
    }

    public boolean exist() {
        return Files.isDirectory(folder());
    }

    public Path schema() {
        return folder().resolve(SCHEMA);
    }

    /** Those that are valid CAP 1.2. */
    public List<byte[]> valid() {
        try {
            List<byte[]> alerts = new ArrayList<>();
            for (String line : Files.readAllLines(folder().resolve("VALID.tsv"))) {
                List<String> columns = List.of(line.split("\t", -1));
                if (columns.contains("valid") && columns.contains(SCHEMA)) {
                    alerts.add(Files.readAllBytes(folder().resolve(columns.get(0))));
                }
            }
            return alerts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
