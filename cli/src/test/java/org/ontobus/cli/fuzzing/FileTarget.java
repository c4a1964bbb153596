package org.ontobus.cli.fuzzing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.broker.access.UsersFile;
import org.ontobus.cli.serving.Configurations;
import org.ontobus.correlation.authoring.testing.TestFile;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.manet.simulation.ContactTrace;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.SubscriptionFile;
import org.ontobus.subscription.conformance.Manifest;

/** The files that an operator writes. An input's first letter says which kind the rest is. */
final class FileTarget implements Target {
    private final Ontology ontology = EventTarget.ontology();
    private final Path file;

    FileTarget(Path folder) {
        file = folder.resolve("fuzzed.yaml");
    }

    @Override
    public List<byte[]> seeds() {
        return Seeds.of(List.of(
                Seeds.like(
                                "\\A[^%]*\\b(data|port|schemas|artemis|join)[\\w-]*:",
                                Stream.concat(
                                        Seeds.examples("yaml"),
                                        Seeds.literals("cli", "ConfigFileTest|ConfigCommandTest")))
                        .map("c"::concat),
                Seeds.like(
                                "(?m)^(user|role) ",
                                Stream.concat(Seeds.examples("text"), Seeds.cases("broker-node", "UsersTest")))
                        .map(text -> "u" + (text.contains("ontobus-users") ? "" : "ontobus-users 1\n") + text),
                Seeds.like("(?s)[,;\t].*\n.", Seeds.literals("correlation", "TableTest"))
                        .map("t"::concat),
                Seeds.like("(?s)\\d.*\n.*\\d", Seeds.literals("gateway-manet", "ContactTraceTest"))
                        .map("n"::concat),
                Seeds.files("samples", ".*\\.tsv").stream().map("s"::concat),
                Seeds.files("samples", "conform\\.yaml").stream().map("m"::concat),
                Seeds.files("samples/flood", ".*\\.test\\.yaml").stream().map("r"::concat)));
    }

    @Override
    public boolean namesFiles() {
        return true;
    }

    @Override
    public void run(byte[] input) {
        if (input.length == 0) {
            return;
        }
        byte[] content = Arrays.copyOfRange(input, 1, input.length);
        try {
            Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        switch (input[0]) {
            case 'c' -> Configurations.read(file);
            case 'u' -> rewrite(UsersFile.read(file));
            case 't' -> cells(Table.read("fuzzed.csv", content, warning -> {}));
            case 'n' -> ContactTrace.read(file).inRange(0, 0);
            case 's' ->
                SubscriptionFile.read(file, ontology, Limits.DEFAULT)
                        .errors()
                        .forEach(problem -> Oracle.assertClear(problem.message()));
            case 'm' -> Manifest.read(file);
            default -> TestFile.read(file, TestFile.Shared.NOTHING);
        }
    }

    private static void rewrite(UsersFile users) {
        users.all().stream()
                .limit(3)
                .forEach(listed -> assertThat(Oracle.must("the line as it is written", () -> users.with(listed))
                                .all())
                        .isEqualTo(users.all()));
    }

    private static void cells(Table table) {
        for (int row = 0; row < table.rows().size(); row++) {
            for (int column = 0; column < table.columns().size(); column++) {
                table.value(row, column);
            }
        }
    }
}
