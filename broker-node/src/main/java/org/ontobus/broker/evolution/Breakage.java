package org.ontobus.broker.evolution;

import org.ontobus.ontology.problems.Problem;

/**
 * Something in use that a change would break.
 *
 * @param kind what it is, such as {@code subscription} or {@code topic}
 * @param name its name
 * @param reason how it would break
 * @param stops whether it could no longer work at all, rather than get other events
 */
public record Breakage(String kind, String name, String reason, boolean stops) {
    @Override
    public String toString() {
        return Problem.printable(kind + " " + name + ": " + reason);
    }
}
