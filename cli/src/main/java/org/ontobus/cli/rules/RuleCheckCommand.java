package org.ontobus.cli.rules;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Words;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.correlation.rules.Output;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        header = {"Example:", "  ontobus rule check --schemas samples/flood/schemas samples/flood/rules", ""},
        description = "Find what is wrong or doubtful in rules, and say what each reads and derives.",
        sortOptions = false)
final class RuleCheckCommand implements Callable<Integer> {
    private final Terminal terminal;
    private int errors;
    private int warnings;

    @Parameters(paramLabel = "PATH", arity = "0..*", description = "The same as --rules.")
    List<Path> more = new ArrayList<>();

    @Option(names = "--rules", paramLabel = "PATH", description = "A rule, or a folder of rules. Repeat it for more.")
    List<Path> rules = new ArrayList<>();

    @Option(names = "--strict", description = "Also fail on warnings.")
    boolean strict;

    @Mixin
    SchemaOptions schemas;

    RuleCheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (rules.isEmpty() && more.isEmpty()) {
            throw new ParameterException(schemas.command.commandLine(), "Missing required option: '--rules=PATH'");
        }
        Ontology ontology = schemas.load(terminal);
        Set<String> failed = new LinkedHashSet<>();
        RuleSet good = compile(read(failed), ontology, failed);
        good.rules().forEach(rule -> describe(rule, good.ontology()));
        failed.forEach(path -> terminal.result("FAIL  " + Problem.printable(path)));
        terminal.result(
                "%d ok, %d failed, %s".formatted(good.rules().size(), failed.size(), Words.count(warnings, "warning")));
        return errors > 0 || (strict && warnings > 0) ? Exit.REFUSED : Exit.DONE;
    }

    private List<RuleFile> read(Set<String> failed) {
        Map<Path, RuleFile> files = new LinkedHashMap<>();
        for (Path path : Stream.concat(rules.stream(), more.stream()).toList()) {
            attempt(
                    failed,
                    () -> Rules.find(path)
                            .forEach(file -> attempt(
                                    failed,
                                    () -> files.putIfAbsent(
                                            file.toAbsolutePath().normalize(),
                                            Rules.read(List.of(file)).get(0)))));
        }
        return new ArrayList<>(files.values());
    }

    /** Leaves out the files that are refused until the rest compile, so that those get their warnings too. */
    private RuleSet compile(List<RuleFile> files, Ontology ontology, Set<String> failed) {
        while (true) {
            try {
                return Rules.compile(files, ontology, schemas.limits());
            } catch (RefusedException e) {
                report(e, failed);
                if (!files.removeIf(file -> failed.contains(file.path()))) {
                    files.forEach(file -> failed.add(file.path()));
                    return new RuleSet(ontology, List.of());
                }
            }
        }
    }

    private void describe(Rule rule, Ontology ontology) {
        rule.warnings().forEach(this::warn);
        terminal.result("ok    " + Problem.printable(rule.file().path()));
        rule.inputs()
                .forEach(input -> line(
                        "reads",
                        ontology.type(input.type()).name()
                                + (input.selector().isBlank() ? "" : " where " + input.selector())));
        for (Output output : rule.outputs()) {
            line(
                    "derives",
                    ontology.type(output.type()).name()
                            + (output.declared() == null ? "" : ", declared as " + columns(output.declared())));
        }
        line("timing", rule.settings().timing().toString());
        Duration horizon = rule.horizon();
        String kept = horizon == null
                ? "none"
                : Durations.writeHorizon(horizon) + (rule.settings().horizon() == null ? ", inferred" : ", declared");
        line("horizon", kept + (rule.settings().isVolatile() ? "; volatile, so it starts empty after a restart" : ""));
    }

    private static String columns(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " "
                        + (column.kind() == Column.Kind.NODE
                                ? columns(column.nested())
                                : column.kind().name().toLowerCase(Locale.ROOT))
                        + (column.repeats() ? "[]" : ""))
                .collect(joining(", ", "(", ")"));
    }

    private void warn(Problem problem) {
        warnings++;
        terminal.warning(problem);
    }

    private void line(String label, String text) {
        terminal.result("        %-8s %s".formatted(label, Problem.printable(text)));
    }

    private void attempt(Set<String> failed, Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            report(e, failed);
        }
    }

    private void report(RefusedException refusal, Set<String> failed) {
        errors++;
        for (Problem problem : refusal.problems()) {
            if (problem.code() == Code.DOUBTFUL_RULE) {
                warn(problem);
            } else {
                terminal.error(problem.toString());
            }
            if (!problem.file().isEmpty()) {
                failed.add(problem.file());
            }
        }
    }
}
