package org.ontobus.ontology.problems;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jetbrains.annotations.ApiStatus;

/** Input that cannot be used. It is an answer and not a fault, so it has no stack trace. */
public final class RefusedException extends RuntimeException {
    private final List<Problem> problems;

    @ApiStatus.Internal
    public RefusedException(Problem problem) {
        this(List.of(problem));
    }

    @ApiStatus.Internal
    public RefusedException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")), null, false, false);
        this.problems = List.copyOf(problems);
    }

    @ApiStatus.Internal
    public RefusedException(Code code, String message) {
        this(Problem.of(code, message));
    }

    /** One or more, in the order in which they were met. */
    public List<Problem> problems() {
        return problems;
    }

    /** The code of the first problem. */
    public Code code() {
        return problems.get(0).code();
    }

    /** The same refusal with more said about each problem, usually its place. */
    @ApiStatus.Internal
    public RefusedException map(UnaryOperator<Problem> change) {
        return new RefusedException(problems.stream().map(change).toList());
    }
}
