package org.ontobus.broker.routing;

import java.util.List;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;

/** Decides whether a publisher may publish what it has sent. */
public interface Admission {
    /** Throws a {@link RefusedException} if it may not. */
    void check(Publication publication, Ontology ontology, List<Event> events);
}
