package org.ontobus.benchmarks.growth;

import static org.ontobus.benchmarks.growth.Job.expect;

import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** Subscriptions that grow in number. */
final class SubscriptionJobs {
    private static final int SUBSCRIPTIONS = 2000;
    private static final List<String> SELECTORS = List.of(
            "customer = 'c§'",
            "total BETWEEN § AND §",
            "XPATH '/Order[customer = \"c§\" and total < 1000000]'",
            "XPATH '/Order[customer = \"c§\" and count(line) = 0]'");

    private final Ontology ontology = Catalogue.compile(Catalogue.ORDER);
    private final Filters filters = new Filters(ontology, Limits.DEFAULT);

    private SubscriptionJobs() {}

    static List<Job> all() {
        SubscriptionJobs jobs = new SubscriptionJobs();
        return List.of(
                new Job("Add and remove n subscriptions", SUBSCRIPTIONS, n -> () -> {
                    SubscriptionIndex<Integer> index = jobs.index(n);
                    IntStream.range(0, n).forEach(index::remove);
                    expect(0, index.size());
                }),
                new Job("Match an event for each of n subscriptions", SUBSCRIPTIONS, n -> {
                    SubscriptionIndex<Integer> index = jobs.index(n);
                    List<Event> events = Catalogue.orders(jobs.ontology, n);
                    return () -> events.forEach(event -> expect(
                            1,
                            index.match(new Candidate(event), (subscription, reason) -> {})
                                    .size()));
                }),
                new Job("Merge n filters for a gateway", SUBSCRIPTIONS / 10, n -> {
                    List<Filter> all =
                            IntStream.range(0, n).mapToObj(jobs::filter).toList();
                    return () -> jobs.filters.merge(all, 16);
                }));
    }

    private SubscriptionIndex<Integer> index(int count) {
        SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
        IntStream.range(0, count).forEach(i -> index.add(i, filter(i)));
        return index;
    }

    /** It takes the order of one customer. */
    private Filter filter(int customer) {
        return filters.selector(
                ontology.type("Order"),
                SELECTORS.get(customer % SELECTORS.size()).replace("§", Integer.toString(customer)));
    }
}
