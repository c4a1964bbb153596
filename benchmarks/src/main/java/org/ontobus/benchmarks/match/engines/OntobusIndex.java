package org.ontobus.benchmarks.match.engines;

import java.util.List;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** The subscription index, given whole events as its reader makes them. */
public final class OntobusIndex implements Engine<String> {

    private final SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
    private final Language language;
    private final String root;
    private final EventType type;
    private final Filters filters;
    private final Event[] events;
    private List<Integer> found = List.of();

    OntobusIndex(Workload workload, Language language) {
        this.language = language;
        root = workload.root();
        Ontology ontology = workload.schemas().compile();
        type = ontology.type(root);
        filters = new Filters(ontology, Limits.DEFAULT);
        EventReader reader = new EventReader(ontology);
        events = workload.documents().stream()
                .map(document -> reader.read(document.bytes()).events().get(0))
                .toArray(Event[]::new);
    }

    /** One with all the workload's subscriptions. */
    public static OntobusIndex holding(Workload workload) {
        OntobusIndex engine = new OntobusIndex(workload, workload.isFlat() ? Language.SQL : Language.XPATH_3);
        for (int i = 0; i < workload.size(); i++) {
            engine.add(i, engine.express(workload.filter(i)));
        }
        return engine;
    }

    @Override
    public String express(Term filter) {
        return language.write(root, filter);
    }

    @Override
    public void add(Integer subscription, String filter) {
        index.add(
                subscription, language == Language.SQL ? filters.selector(type, filter) : filters.xpath(type, filter));
    }

    @Override
    public void remove(Integer subscription, String filter) {
        index.remove(subscription);
    }

    @Override
    public int events() {
        return events.length;
    }

    @Override
    public int match(int event) {
        found = matches(event);
        return found.size();
    }

    /** Safe for any thread. */
    public List<Integer> matches(int event) {
        return index.match(new Candidate(events[event]), (subscription, reason) -> {
            throw new CheckFailure("subscription " + subscription + " failed: " + reason);
        });
    }

    @Override
    public List<Integer> found() {
        return found;
    }
}
