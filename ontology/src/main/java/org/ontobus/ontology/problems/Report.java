package org.ontobus.ontology.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;

/** Collects the errors and warnings about one input, up to a bound. Used by one thread. */
@ApiStatus.Internal
public final class Report {
    private static final int MAX_KEPT = 50;

    private final List<Problem> errors = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private int errorCount;
    private int warningCount;

    public void error(Problem problem) {
        if (errorCount++ < MAX_KEPT) {
            errors.add(problem);
        }
    }

    public void warn(Problem problem) {
        if (warningCount++ < MAX_KEPT) {
            warnings.add(problem);
        }
    }

    /** Whether a further error, or else a further warning, would only be counted. */
    public boolean isFull(boolean ofErrors) {
        return (ofErrors ? errorCount : warningCount) >= MAX_KEPT;
    }

    public List<Problem> warnings() {
        return withTally(warnings, warningCount, "warnings");
    }

    public void refuseOnErrors() {
        if (errorCount > 0) {
            throw new RefusedException(withTally(errors, errorCount, "errors"));
        }
    }

    private static List<Problem> withTally(List<Problem> kept, int count, String noun) {
        if (count <= MAX_KEPT) {
            return List.copyOf(kept);
        }
        Problem tally = Problem.of(Code.MORE_PROBLEMS, (count - MAX_KEPT) + " more " + noun + " are not shown");
        return Stream.concat(kept.stream(), Stream.of(tally)).toList();
    }
}
