package org.ontobus.correlation.queries.language;

import java.util.List;
import org.ontobus.ontology.types.Shape;
import org.ontobus.subscription.conditions.Step;

/** Something that has a value for each event, or for each event and row of its table. */
public sealed interface Term {
    /** The same whichever of its names a query has used. */
    String name();

    /**
     * A property of the event, or one of the node's own, such as {@code ob_publisher}.
     *
     * @param repeats whether a source schema lets it repeat, so that its value is an array even if there is one
     * @param numeric whether the schemas make it a number
     * @param shape what its nodes hold
     */
    record OfEvent(String name, List<Step> path, boolean repeats, boolean numeric, Shape shape) implements Term {}

    /** A column of the table. No property can have its name. */
    record OfTable(String column) implements Term {
        public static final String MARK = "@";

        @Override
        public String name() {
            return MARK + column;
        }
    }
}
