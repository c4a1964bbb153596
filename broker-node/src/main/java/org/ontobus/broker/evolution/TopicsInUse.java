package org.ontobus.broker.evolution;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The topics that publishers have used since the node started. A second type of the same name would shut them out. */
record TopicsInUse(Subscriptions<?> subscriptions) implements Dependents {
    @Override
    public List<Breakage> brokenBy(OntologyDiff diff) {
        List<Breakage> broken = new ArrayList<>();
        for (String name : subscriptions.typeNamesInUse()) {
            try {
                diff.after().type(name);
            } catch (RefusedException e) {
                if (e.code() == Code.AMBIGUOUS_TYPE) {
                    broken.add(new Breakage(
                            "topic",
                            "events." + name,
                            "publishers use it, and it could now mean "
                                    + e.problems().get(0).allowed(),
                            false));
                }
            }
        }
        return broken;
    }
}
