package org.ontobus.cli.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Results;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.correlation.authoring.testing.TestFile;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        header = {"Example:", "  ontobus rule test samples/flood --junit target/rules.xml", ""},
        description = "Run files of timed inputs and expected events on a virtual clock.",
        sortOptions = false)
final class RuleTestCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description =
                    "A file of tests, a rule that has one beside it, or a folder with files named NAME.test.yaml in or below it.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results to this file, as JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--only", paramLabel = "TEXT", description = "Only the tests whose names hold this text.")
    String only = "";

    @Option(
            names = "--rules",
            paramLabel = "PATH",
            description = "Rules beside those that each file names. Repeat it for more.")
    List<Path> rules = new ArrayList<>();

    @Mixin
    SchemaOptions schemas;

    RuleTestCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Results results = new Results(terminal);
        Set<Problem> warned = new HashSet<>();
        for (Path path : paths) {
            results.attempt(
                    path,
                    () -> TestFile.find(path)
                            .forEach(file -> results.attempt(file, () -> {
                                TestFile tests = TestFile.read(
                                        file, new TestFile.Shared(schemas.paths, rules, schemas.limits()));
                                tests.warnings().stream().filter(warned::add).forEach(terminal::warning);
                                tests.tests().stream()
                                        .filter(test -> test.name().contains(only))
                                        .forEach(test -> results.run(file, test.line(), test.name(), test::run));
                            })));
        }
        if (results.isEmpty()) {
            throw new RefusedException(
                    Problem.of(Code.MISSING, "no test's name holds this text").withFound(only));
        }
        return results.close(junit);
    }
}
