package org.ontobus.broker.evolution;

import java.util.List;
import org.ontobus.ontology.evolution.OntologyDiff;

/** The things of one kind that rely on the ontology. */
public interface Dependents {
    List<Breakage> brokenBy(OntologyDiff diff);
}
