package org.ontobus.cli.shell;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Prints the results of cases as they come, counts them, and keeps them for a JUnit report. */
public final class Results {
    private final Terminal terminal;
    private final JUnitReport report = new JUnitReport();
    private int passed;
    private int failed;
    private int unread;

    public Results(Terminal terminal) {
        this.terminal = terminal;
    }

    /** {@code test} returns its differences, of which there are none if it passes. */
    public void run(Path file, int line, String name, Supplier<List<String>> test) {
        long start = System.nanoTime();
        List<String> differences = test.get();
        report.addCase(file, name, Duration.ofNanos(System.nanoTime() - start), differences);
        if (differences.isEmpty()) {
            passed++;
            terminal.result("ok    " + Problem.printable(name));
        } else {
            failed++;
            terminal.result("FAIL  " + Problem.printable(name + " (" + file + ":" + line + ")"));
            differences.forEach(each -> terminal.result("        " + each));
        }
        terminal.flush();
    }

    /** Counts a refusal as a file that could not be run. */
    public void attempt(Path path, Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            unread++;
            terminal.errors(e);
            report.addError(path, e.problems().stream().map(Problem::toString).toList());
        }
    }

    public boolean isEmpty() {
        return passed + failed + unread == 0;
    }

    /** Returns the exit status. */
    public int close(@Nullable Path junit) {
        terminal.result(
                passed + " passed, " + failed + " failed" + (unread == 0 ? "" : ", " + unread + " could not be run"));
        if (junit != null) {
            report.write(junit);
        }
        return failed + unread == 0 ? Exit.DONE : Exit.REFUSED;
    }
}
