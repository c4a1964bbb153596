package org.ontobus.cli.trying;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Results;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.subscription.conformance.Manifest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "conform",
        header = {"Example:", "  ontobus conform samples/flood --junit target/conform.xml", ""},
        description = "Run manifests of cases, each an input and its expected graph, types, matches or refusal.",
        sortOptions = false)
public final class ConformCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "A manifest, or a folder with files named conform.yaml or NAME.conform.yaml in or below it.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results to this file, as JUnit XML.")
    @Nullable
    Path junit;

    public ConformCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Results results = new Results(terminal);
        for (Path path : paths) {
            results.attempt(
                    path,
                    () -> Manifest.find(path)
                            .forEach(file -> results.attempt(file, () -> {
                                Manifest manifest = Manifest.read(file);
                                manifest.warnings().forEach(terminal::warning);
                                manifest.cases()
                                        .forEach(each -> results.run(file, each.line(), each.name(), each::run));
                            })));
        }
        return results.close(junit);
    }
}
