package org.ontobus.cli.schemas;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ontobus.broker.evolution.Catalog;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        header = {"Example:", "  ontobus schema list --history", ""},
        description = "List a running node's types, with their versions and owners.",
        sortOptions = false)
final class ListCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    NodeOption node;

    @Option(names = "--files", description = "List its schema files instead.")
    boolean files;

    @Option(names = "--history", description = "List its revisions instead.")
    boolean history;

    ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Catalog catalog = node.api().catalog();
        if (files) {
            table(
                    List.of("FILE", "OWNER", "FROM"),
                    catalog.files().stream()
                            .map(file -> List.of(file.name(), file.owner(), file.pushed() ? "push" : "--schemas")));
        }
        if (history) {
            table(
                    List.of("REVISION", "TIME", "BY", "ACTION", "ONTOLOGY", "FILES"),
                    catalog.history().stream()
                            .map(entry -> List.of(
                                    entry.revision(),
                                    Instant.parse(entry.time()).truncatedTo(ChronoUnit.SECONDS),
                                    entry.author(),
                                    entry.action(),
                                    entry.ontology(),
                                    few(entry.files()))));
        }
        if (!files && !history) {
            table(
                    List.of("TYPE", "VERSION", "OWNER", "PARENTS", "IRI"),
                    catalog.types().stream()
                            .map(type -> List.of(
                                    type.name(),
                                    type.version(),
                                    type.owner(),
                                    String.join(",", type.parents()),
                                    type.iri()
                                            + (type.requiresAdvertisement() ? " (requires an advertisement)" : ""))));
        }
        terminal.result("revision " + catalog.revision() + ", ontology " + catalog.ontology());
        return Exit.DONE;
    }

    private static String few(List<String> names) {
        return names.size() <= 3 ? String.join(", ", names) : names.get(0) + " and " + (names.size() - 1) + " more";
    }

    private void table(List<String> heading, Stream<List<?>> values) {
        TextTable.lines(heading, values).forEach(terminal::result);
    }
}
