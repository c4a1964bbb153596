package org.ontobus.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.conformance.Case;
import org.ontobus.subscription.conformance.Manifest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "conform",
        header = {"Example:", "  ontobus conform samples/flood --junit target/conform.xml", ""},
        description = "Run manifests of cases, each an input and its expected graph, types, matches or refusal.",
        sortOptions = false)
final class ConformCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final JUnitReport report = new JUnitReport();
    private int passed;
    private int failed;
    private int unread;

    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "A manifest, or a folder with files named conform.yaml or NAME.conform.yaml in or below it.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results to this file, as JUnit XML.")
    @Nullable
    Path junit;

    ConformCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        for (Path path : paths) {
            attempt(path, () -> Manifest.find(path).forEach(file -> attempt(file, () -> run(Manifest.read(file)))));
        }
        terminal.result(
                passed + " passed, " + failed + " failed" + (unread == 0 ? "" : ", " + unread + " could not be run"));
        if (junit != null) {
            report.write(junit);
        }
        return failed + unread == 0 ? Main.DONE : Main.REFUSED;
    }

    private void run(Manifest manifest) {
        manifest.warnings().forEach(terminal::warning);
        for (Case each : manifest.cases()) {
            long start = System.nanoTime();
            List<String> differences = each.run();
            report.addCase(manifest.file(), each.name(), Duration.ofNanos(System.nanoTime() - start), differences);
            if (differences.isEmpty()) {
                passed++;
                terminal.result("ok    " + Problem.printable(each.name()));
            } else {
                failed++;
                terminal.result(
                        "FAIL  " + Problem.printable(each.name() + " (" + manifest.file() + ":" + each.line() + ")"));
                differences.forEach(line -> terminal.result("        " + line));
            }
        }
    }

    private void attempt(Path path, Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            unread++;
            terminal.errors(e);
            report.addError(path, e.problems().stream().map(Problem::toString).toList());
        }
    }
}
