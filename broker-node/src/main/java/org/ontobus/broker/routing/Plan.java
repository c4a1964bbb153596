package org.ontobus.broker.routing;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.work.Throttle;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;

/** All of routing that depends on the ontology. A publication meets one plan from start to end. */
final class Plan<Q> {
    private static final int MAX_CACHED_TOPICS = 10_000;

    final Ontology ontology;
    /** The type of the rows of queries. */
    final EventType rows;

    final EventReader reader;
    final Filters filters;
    final SubscriptionIndex<Subscription<Q>> index = new SubscriptionIndex<>();
    final Throttle throttle = new Throttle();
    private final Filters storedFilters;
    private final Map<String, Topic> topics = new ConcurrentHashMap<>();

    Plan(Ontology ontology, Routing routing) {
        this.ontology = ontology;
        this.rows = ontology.type(Names.QUERY_RESULT);
        this.reader = new EventReader(ontology, routing.limits(), routing.clock(), routing.ids());
        this.filters = new Filters(ontology, routing.limits());
        // A stored filter passed the limits when it was made, and lowering them since must not silence it.
        this.storedFilters = new Filters(ontology, Limits.WIDEST);
    }

    /** The topic that a publisher has named. */
    Topic topic(String address) {
        if (topics.size() > MAX_CACHED_TOPICS) {
            topics.clear();
        }
        return topics.computeIfAbsent(address, unused -> Topic.parse(address, ontology));
    }

    /** Takes over those of an earlier plan's topics that still name a type. */
    void takeTopics(Plan<?> earlier) {
        for (String address : earlier.topicsInUse()) {
            try {
                topic(address);
            } catch (RefusedException gone) {
                // Its publishers are told when they next send.
            }
        }
    }

    Set<String> topicsInUse() {
        return topics.keySet();
    }

    /** Resolves a new subscription, or throws a {@link RefusedException} with the reason. */
    Subscriptions.Request request(Topic topic, String selector, String owner, User user, Format usual) {
        if (topic.type().equals(rows)
                ? !user.mayAny(Right.SUBSCRIBE)
                : !user.maySome(Right.SUBSCRIBE, topic.type()) && !user.mayAny(Right.GATEWAY)) {
            throw user.refusal(Right.SUBSCRIBE, topic.type().name());
        }
        Filter filter = filters.selector(topic.type(), topic.channel(), selector, Map.of());
        String format = (filter.format() == Format.JSONLD ? usual : filter.format()).toString();
        return new Subscriptions.Request(
                new SubscriptionRecord(
                        owner,
                        topic.type().iri(),
                        topic.channel(),
                        selector,
                        filter.resolution(),
                        format,
                        filter.options().startsActive(),
                        filter.options().follow(),
                        filter.options().dropExpired()),
                filter,
                ontology);
    }

    Filter compile(SubscriptionRecord record) {
        return storedFilters.selector(
                ontology.type(record.typeIri()), record.channel(), record.selector(), record.resolution());
    }

    /** Indexes a subscription by what its names meant when it was made, and returns what is wrong with it now. */
    Subscription.Standing restore(Subscription<Q> subscription) {
        SubscriptionRecord record = subscription.record();
        try {
            Filter filter = compile(record);
            index.add(subscription, filter);
            Stream<Problem> gone = record.resolution().values().stream()
                    .flatMap(entries -> Resolution.iris(entries, Resolution.PROPERTY))
                    .filter(iri ->
                            ontology.typeSystem().property(iri).facts().terms().isEmpty())
                    .distinct()
                    .map(iri -> Problem.of(
                                    Code.UNKNOWN_NAME,
                                    "the filter names a property that no loaded schema has any longer")
                            .withFound(iri));
            return new Subscription.Standing(
                    filter.isIndexed(),
                    Stream.concat(filter.warnings().stream(), gone).toList());
        } catch (RefusedException e) {
            return new Subscription.Standing(false, e.problems());
        }
    }
}
