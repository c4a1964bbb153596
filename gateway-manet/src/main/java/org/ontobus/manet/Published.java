package org.ontobus.manet;

import java.util.List;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Problem;

/**
 * What a document gave.
 *
 * @param events one or more, each followed by those that mappings made from it
 * @param warnings what was irregular, but kept
 */
public record Published(List<Event> events, List<Problem> warnings) {
    /** The identity of the first event, which is its {@code ob_id} on the grid. */
    public String id() {
        return events.get(0).id();
    }
}
