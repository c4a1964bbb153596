package org.ontobus.cli.schemas;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.broker.evolution.Breakage;
import org.ontobus.broker.evolution.Review;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.evolution.Change;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** Prints what a change of schemas does. */
record Reviews(Terminal terminal) {
    private static final int MAX_LINES_AN_EVENT = 40;

    void print(Review review) {
        review.warnings().forEach(terminal::warning);
        for (Review.FileChange file : review.files()) {
            String replaced = String.join(", ", file.replaces());
            line(
                    "file",
                    file.name().isEmpty()
                            ? replaced + " is removed"
                            : file.name()
                                    + (replaced.isEmpty()
                                            ? " is added"
                                            : replaced.equals(file.name()) ? " is changed" : " replaces " + replaced));
        }
        print(review.changes(), review.broken());
        review.events().forEach(this::print);
    }

    void print(List<Change> changes, List<Breakage> broken) {
        changes.stream()
                .sorted(Comparator.comparing(Change::breaking))
                .forEach(change -> line(
                        change.breaking() ? "breaking" : "compatible",
                        change
                                + (!change.breaking()
                                        ? ""
                                        : change.breaks() == Change.Breaks.BOTH
                                                ? " (for publishers and subscribers)"
                                                : " (for " + change.breaks() + ")")));
        broken.forEach(breakage -> line("breaks", breakage.toString()));
    }

    /** Prints the last line of a comparison, and returns the exit status. */
    int verdict(List<Change> changes, List<Breakage> broken) {
        long breaking = changes.stream().filter(Change::breaking).count();
        if (breaking == 0 && broken.isEmpty()) {
            terminal.result(
                    changes.isEmpty()
                            ? "compatible: no type changes"
                            : "compatible: " + Words.count(changes.size(), "change"));
            return Exit.DONE;
        }
        Map<String, Long> kinds =
                broken.stream().collect(Collectors.groupingBy(Breakage::kind, TreeMap::new, Collectors.counting()));
        terminal.result("breaking: " + breaking + " of " + Words.count(changes.size(), "change")
                + kinds.entrySet().stream()
                        .map(kind -> "; " + Words.count(kind.getValue(), kind.getKey()) + " would break")
                        .collect(Collectors.joining()));
        return Exit.REFUSED;
    }

    /** Prints what came of a push or a rollback, and returns the exit status. */
    int outcome(Review review) {
        print(review);
        if (!review.refusals().isEmpty()) {
            refusals(review);
            return Exit.REFUSED;
        }
        terminal.result((review.applied() ? "now at" : "nothing changes; still at") + " revision " + review.revision()
                + ", ontology " + review.ontology());
        return Exit.DONE;
    }

    void refusals(Review review) {
        List<Problem> owned = review.refusals().stream()
                .filter(problem -> problem.code() == Code.NOT_OWNER)
                .toList();
        owned.forEach(problem -> terminal.error(
                problem.withAllowed("--owner with that name, or --any-owner").toString()));
        if (owned.size() < review.refusals().size()) {
            terminal.error(Problem.of(
                            Code.BREAKING_CHANGE,
                            "the change breaks something, so the node refuses it; --force makes it anyway")
                    .toString());
        }
    }

    private void print(Review.Trial trial) {
        boolean refused = !trial.refusedAfter().isEmpty();
        boolean same = Stream.of(trial.removed(), trial.added(), trial.lost(), trial.gained())
                .allMatch(List::isEmpty);
        String verdict = refused
                ? trial.refusedBefore().isEmpty() ? "would be refused" : "would still be refused"
                : !trial.refusedBefore().isEmpty() ? "would now be accepted" : same ? "is unchanged" : "would change";
        line("event", trial.name() + " " + verdict);
        trial.refusedAfter().forEach(problem -> line("", problem.toString()));
        lines("- ", trial.removed());
        lines("+ ", trial.added());
        lines("no longer reaches ", trial.lost());
        lines("now reaches ", trial.gained());
    }

    private void lines(String prefix, List<String> lines) {
        lines.stream().limit(MAX_LINES_AN_EVENT).forEach(text -> line("", prefix + text));
        if (lines.size() > MAX_LINES_AN_EVENT) {
            line("", prefix + (lines.size() - MAX_LINES_AN_EVENT) + " more");
        }
    }

    private void line(String label, String text) {
        terminal.result("%-11s %s".formatted(label, Problem.printable(text)));
    }
}
