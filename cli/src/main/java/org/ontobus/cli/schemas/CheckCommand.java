package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.checking.Checks;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        header = {"Example:", "  ontobus schema check --schemas samples/flood/schemas", ""},
        description = "Check an ontology for cycles, unsatisfiable types, clashing ranges and dangling terms.",
        sortOptions = false)
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--schemas", paramLabel = "PATH", description = "A file or folder of schemas. Repeat it for more.")
    List<Path> schemas = new ArrayList<>();

    @Parameters(paramLabel = "PATH", arity = "0..*", description = "The same as --schemas.")
    List<Path> more = new ArrayList<>();

    @Option(names = "--strict", description = "Also fail on the warnings of loading, such as OWL that is not applied.")
    boolean strict;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Path> paths = Stream.concat(schemas.stream(), more.stream()).toList();
        if (paths.isEmpty()) {
            throw new ParameterException(command.commandLine(), "Missing required option: '--schemas=PATH'");
        }
        Schemas files = Schemas.read(paths);
        List<Checks.Finding> findings;
        try {
            findings = Checks.run(files.files());
        } catch (RefusedException e) {
            files.warnings().forEach(terminal::warning);
            throw e;
        }
        List<Problem> found = findings.stream()
                .flatMap(finding -> finding.problems().stream())
                .toList();
        List<Problem> errors = new ArrayList<>();
        List<Problem> warnings;
        try {
            warnings = files.compile().warnings();
        } catch (RefusedException e) {
            e.problems().stream().filter(error -> !isAmong(error, found)).forEach(errors::add);
            warnings = files.warnings();
        }
        warnings.stream().filter(warning -> !isAmong(warning, found)).forEach(strict ? errors::add : terminal::warning);
        report(new Checks.Finding("loading", errors));
        findings.forEach(this::report);
        return errors.isEmpty() && found.isEmpty() ? Exit.DONE : Exit.REFUSED;
    }

    private static boolean isAmong(Problem problem, List<Problem> found) {
        return found.stream()
                .anyMatch(each -> each.code() == problem.code()
                        && each.file().equals(problem.file())
                        && each.line() == problem.line());
    }

    private void report(Checks.Finding finding) {
        List<Problem> problems = finding.problems();
        terminal.result(
                problems.isEmpty()
                        ? "ok    " + finding.check()
                        : "FAIL  " + finding.check() + " (" + problems.size() + ")");
        problems.forEach(problem -> terminal.error(problem.toString()));
    }
}
