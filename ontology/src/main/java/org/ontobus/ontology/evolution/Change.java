package org.ontobus.ontology.evolution;

import java.util.Locale;
import org.ontobus.ontology.problems.Problem;

/**
 * One difference between two ontologies.
 *
 * @param type the IRI of the type that changes
 * @param name its local name, or its IRI in angle brackets where another type has that name
 * @param path the place within its events, or empty for the type as a whole
 * @param breaks whose working code it could break
 * @param description what changes
 */
public record Change(String type, String name, String path, Breaks breaks, String description) {
    /** Whose working code a change could break. */
    public enum Breaks {
        NOBODY,
        /** A document that was accepted may be refused. */
        PUBLISHERS,
        /** Other events are delivered, or in another form. */
        SUBSCRIBERS,
        BOTH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean breaking() {
        return breaks != Breaks.NOBODY;
    }

    @Override
    public String toString() {
        return Problem.printable(name + path + " " + description);
    }
}
