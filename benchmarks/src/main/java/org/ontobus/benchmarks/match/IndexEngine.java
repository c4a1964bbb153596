package org.ontobus.benchmarks.match;

import java.util.List;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** Ontobus' subscription index. */
final class IndexEngine implements Engine {
    private final SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
    private final List<Event> events;

    IndexEngine(List<Query> queries, List<Disc> discs) {
        Ontology ontology = Resources.schemas(IndexEngine.class, "disc.xsd").compile();
        EventType type = ontology.type("Disc");
        Filters filters = new Filters(ontology, Limits.DEFAULT);
        for (int i = 0; i < queries.size(); i++) {
            index.add(i, filters.xpath(type, queries.get(i).xpath()));
        }
        EventReader reader = new EventReader(ontology);
        events = discs.stream()
                .map(disc -> reader.read(disc.xml()).events().get(0))
                .toList();
    }

    @Override
    public List<Integer> match(int event) {
        return index.match(new Candidate(events.get(event)), (subscription, reason) -> {
            throw new CheckFailure("subscription " + subscription + " failed: " + reason);
        });
    }
}
