package org.ontobus.ontology.shacl;

import java.util.List;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Statements;

/**
 * A validation result, as SHACL defines it.
 *
 * @param shape the shape that states the constraint
 * @param component the local name of the constraint's component, such as {@code MinCount}
 * @param severity how much it matters
 * @param focus the node that was validated
 * @param path the way from it to the value, for people; empty if that is the focus node itself
 * @param value the value at fault, unless the fault is in all of them together
 * @param problem what is wrong, without its place
 * @param causes the results within, by which a value fails {@code sh:node} or {@code sh:and}
 */
public record Violation(
        Node shape,
        String component,
        Severity severity,
        Field focus,
        String path,
        @Nullable Field value,
        Problem problem,
        List<Violation> causes) {
    public enum Severity {
        INFO,
        WARNING,
        VIOLATION;

        /** A severity of the user's own counts as a violation. */
        static Severity of(String iri) {
            return switch (Statements.shortName(iri)) {
                case "sh:Info" -> INFO;
                case "sh:Warning" -> WARNING;
                default -> VIOLATION;
            };
        }
    }
}
