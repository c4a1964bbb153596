package org.ontobus.ontology.syntax;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Supplier;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One schema document.
 *
 * @param name its path with forward slashes, by which messages name it and other files refer to it
 * @param text its content
 */
public record SchemaFile(String name, String text) {
    /** The name of the file that a relative reference in this one points to. */
    public String sibling(String reference) {
        Deque<String> steps = new ArrayDeque<>(Arrays.asList(name.split("/", -1)));
        steps.removeLast();
        for (String step : reference.replace('\\', '/').replace("%20", " ").split("/", -1)) {
            if (step.equals("..")
                    && !steps.isEmpty()
                    && !steps.getLast().equals("..")
                    && !steps.getLast().isEmpty()) {
                steps.removeLast();
            } else if (!step.equals(".") && !step.isEmpty()) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    /** Runs some work on this file, and puts its name on the problems that have none. */
    public <T> T naming(Supplier<T> work) {
        try {
            return work.get();
        } catch (RefusedException e) {
            throw e.map(problem -> problem.file().isEmpty() ? problem.in(name) : problem);
        }
    }
}
