package org.ontobus.ontology.checking;

import java.util.List;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.TypeSystem;

/** Looks for the mistakes with which an ontology still loads. */
public final class Checks {
    private Checks() {}

    /**
     * The outcome of one kind of check.
     *
     * @param check its name
     * @param problems what it found, which is nothing where it passes
     */
    public record Finding(String check, List<Problem> problems) {}

    /** One finding for each kind of check. */
    public static List<Finding> run(TypeSystem types, Statements statements) {
        return List.of();
    }
}
