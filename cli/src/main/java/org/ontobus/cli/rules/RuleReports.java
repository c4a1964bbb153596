package org.ontobus.cli.rules;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.broker.deploying.RuleChange;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Words;
import org.ontobus.correlation.running.RuleStatus;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;

/** Prints what a node says of the rules. Where they run is shown only on a grid. */
public record RuleReports(Terminal terminal) {
    /** Returns the exit status. */
    int print(RuleChange change) {
        change.warnings().forEach(terminal::warning);
        change.broken().forEach(broken -> line("breaks " + broken));
        for (RuleChange.Entry rule : change.rules()) {
            String types = String.join(", ", rule.types());
            line(rule.outcome() + " " + rule.name()
                    + (rule.outcome() == RuleChange.Outcome.REMOVED
                            ? types.isEmpty() ? "" : "; still in use, and so kept: " + types
                            : ", version " + rule.version()
                                    + (rule.homes().isEmpty() ? "" : ", on " + place(rule.homes(), rule.partitionBy()))
                                    + (types.isEmpty() ? "" : "; it declares " + types)));
        }
        return Exit.DONE;
    }

    void list(RulesStatus status) {
        if (status.rules().isEmpty()) {
            line("the node has no rules");
            return;
        }
        table(
                        status,
                        List.of("RULE", "HOME", "LANGUAGE", "VERSION", "FROM", "SINCE", "STATUS", "TAKES", "DERIVES"),
                        status.rules().stream()
                                .map(rule -> List.of(
                                        rule.progress().name(),
                                        place(rule),
                                        rule.language(),
                                        rule.version(),
                                        rule.added() ? "rule add" : "--rules",
                                        Instant.parse(rule.deployed()).truncatedTo(ChronoUnit.SECONDS),
                                        state(rule),
                                        names(rule.inputs()),
                                        names(rule.outputs()))))
                .forEach(terminal::result);
        status.rules().stream()
                .map(RulesStatus.Entry::progress)
                .filter(rule -> !rule.suspension().isEmpty())
                .forEach(rule -> line(rule.name() + " is suspended: " + rule.suspension()));
    }

    /** The lines for the head of {@code status}; none for a node that has never had a rule. */
    public void summary(RulesStatus status) {
        if (status.equals(RulesStatus.NONE)) {
            return;
        }
        long suspended = status.rules().stream()
                .filter(rule -> !rule.progress().suspension().isEmpty())
                .count();
        long away = status.rules().stream()
                .filter(rule ->
                        rule.homes().stream().anyMatch(home -> home.state().equals(RulesStatus.Home.UNREACHABLE)))
                .count();
        line("rules: " + status.rules().size() + some(suspended, "suspended") + some(away, "with an unreachable home")
                + "; a backlog of "
                + Words.count(status.backlog(), "event")
                + some(status.lateDropped(), "dropped from a full ontobus.late")
                + some(status.rebuilds(), "rebuilds after a failure")
                + some(status.givenUp(), "given up and moved to ontobus.late"));
        if (!status.failure().isEmpty()) {
            line("the rules stand still: " + status.failure());
        }
    }

    /** A line for each rule, or for each of its partitions. */
    public void progress(RulesStatus status) {
        List<Row> rows = status.rules().stream()
                .flatMap(rule -> rule.homes().isEmpty()
                        ? Stream.of(new Row(rule.progress(), new RulesStatus.Home("", "", rule.progress(), 0, "")))
                        : rule.homes().stream().map(home -> new Row(rule.progress(), home)))
                .toList();
        if (rows.isEmpty()) {
            return;
        }
        List<String> lines = table(
                status,
                List.of(
                        "RULE", "HOME", "TIMING", "HORIZON", "CLOCK", "IN", "DERIVED", "LATE", "ERRORS", "WAITING",
                        "STATE", "LOG"),
                rows.stream().map(Row::cells));
        line("");
        terminal.result(lines.get(0));
        for (int i = 0; i < rows.size(); i++) {
            terminal.result(lines.get(i + 1));
            notes(rows.get(i).home);
        }
    }

    private record Row(RuleStatus rule, RulesStatus.Home home) {
        List<?> cells() {
            RuleStatus here = home.progress();
            Stream<?> counts = here == null
                    ? Collections.nCopies(8, "").stream()
                    : Stream.of(
                            here.clock(),
                            here.taken(),
                            here.derived(),
                            here.late(),
                            here.errors(),
                            here.waiting(),
                            here.state(),
                            Words.size(here.logBytes()));
            return Stream.concat(
                            Stream.of(
                                    rule.name(),
                                    home.node(),
                                    rule.timing(),
                                    rule.isVolatile() ? "volatile" : rule.horizon()),
                            counts)
                    .toList();
        }
    }

    /** The second column is the home, and is left out if no rule has one. */
    private static List<String> table(RulesStatus status, List<String> heading, Stream<List<?>> rows) {
        boolean alone = status.rules().stream().allMatch(rule -> rule.homes().isEmpty());
        return alone
                ? TextTable.lines(withoutHome(heading), rows.map(RuleReports::withoutHome))
                : TextTable.lines(heading, rows);
    }

    private static <T> List<T> withoutHome(List<T> cells) {
        return Stream.concat(cells.stream().limit(1), cells.stream().skip(2)).toList();
    }

    private void notes(RulesStatus.Home home) {
        RuleStatus rule = home.progress();
        if (home.state().equals(RulesStatus.Home.UNREACHABLE)) {
            line("  " + home.node() + " is unreachable; the rule's events wait for it");
        } else if (rule == null) {
            line("  it has not yet started on " + home.node());
        } else {
            notes(rule);
        }
        if (!home.failure().isEmpty()) {
            line("  the rules on " + home.node() + " stand still: " + home.failure());
        }
        if (home.backlog() > 0) {
            line("  the rules on " + home.node() + " have a backlog of " + Words.count(home.backlog(), "event"));
        }
    }

    private void notes(RuleStatus rule) {
        if (!rule.suspension().isEmpty()) {
            line("  suspended: " + rule.suspension() + "; it has missed " + Words.count(rule.missed(), "event"));
        }
        if (!rule.awaited().isEmpty()) {
            line("  waits for " + String.join(", ", rule.awaited()));
        }
        if (rule.ahead() > 0) {
            line("  " + Words.count(rule.ahead(), "event") + " dated too far ahead");
        }
        if (rule.hurried() > 0) {
            line("  " + Words.count(rule.hurried(), "event") + " taken early, since too many were waiting");
        }
        if (!rule.lastError().isEmpty()) {
            line("  last error: " + rule.lastError());
        }
    }

    /** One word if all its homes agree, and else those that differ from running. */
    private static String state(RulesStatus.Entry rule) {
        List<String> states =
                rule.homes().stream().map(RulesStatus.Home::state).distinct().toList();
        if (states.isEmpty()) {
            return rule.progress().suspension().isEmpty() ? RulesStatus.Home.RUNNING : RulesStatus.Home.SUSPENDED;
        }
        return states.size() == 1
                ? states.get(0)
                : rule.homes().stream()
                        .filter(home -> !home.state().equals(RulesStatus.Home.RUNNING))
                        .map(home -> home.state() + " on " + home.node())
                        .collect(Collectors.joining(", "));
    }

    private static String place(RulesStatus.Entry rule) {
        return place(rule.homes().stream().map(RulesStatus.Home::node).toList(), rule.partitionBy());
    }

    private static String place(List<String> homes, List<String> keys) {
        return String.join(",", homes) + (keys.isEmpty() ? "" : " by " + String.join(",", keys));
    }

    private static String some(long count, String what) {
        return count == 0 ? "" : ", " + count + " " + what;
    }

    private static String names(List<String> iris) {
        return iris.stream().map(Names::localName).collect(Collectors.joining(","));
    }

    private void line(String text) {
        terminal.result(Problem.printable(text));
    }
}
