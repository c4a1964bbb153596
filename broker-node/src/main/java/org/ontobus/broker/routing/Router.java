package org.ontobus.broker.routing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/**
 * Reads each publication once, matches it against the index, and writes it once for each format that is wanted. Safe
 * for any thread.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Router<Q> {
    private static final int MAX_REMEMBERED = 200_000;
    private static final int MAX_CACHED_TOPICS = 10_000;

    private final Routing routing;
    private final EventReader reader;
    private final Filters filters;
    private final Filters storedFilters;
    private final RepeatWindow repeats;
    private final SubscriptionIndex<Subscription<Q>> index = new SubscriptionIndex<>();
    private final Map<String, Subscription<Q>> subscriptions = new ConcurrentHashMap<>();
    private final Map<String, Topic> topics = new ConcurrentHashMap<>();
    private final FaultLog faults = new FaultLog();
    private final LongAdder accepted = new LongAdder();
    private final LongAdder unmatched = new LongAdder();
    private final LongAdder repeated = new LongAdder();
    private final LongAdder warned = new LongAdder();
    private final LongAdder refused = new LongAdder();

    /** A subscription that is understood, and has no queue yet. */
    public record Request(SubscriptionRecord record, Filter filter) {}

    /**
     * What to do about one publication.
     *
     * @param deliveries the messages to send
     * @param digests of its events that have a key; to be {@linkplain #remember remembered} once they are safely sent
     */
    public record Outcome<Q>(List<Delivery<Q>> deliveries, Set<String> digests) {}

    public Router(Routing routing) {
        this.routing = routing;
        this.reader = new EventReader(routing.ontology(), routing.limits(), routing.clock(), routing.ids());
        this.filters = new Filters(routing.ontology(), routing.limits());
        // A stored filter passed the limits when it was made, and lowering them since must not silence it.
        this.storedFilters = new Filters(routing.ontology(), Limits.WIDEST);
        this.repeats = new RepeatWindow(routing.repeatWindow(), MAX_REMEMBERED);
    }

    public Ontology ontology() {
        return routing.ontology();
    }

    /** Resolves a new subscription's topic and selector, or throws a {@link RefusedException} with the reason. */
    public Request request(String address, String selector, String owner) {
        Topic topic = topic(address);
        Filter filter = filters.selector(topic.type(), topic.channel(), selector, Map.of());
        String format = filter.format().toString();
        return new Request(
                new SubscriptionRecord(
                        owner, topic.type().iri(), topic.channel(), selector, filter.resolution(), format),
                filter);
    }

    public void add(String name, Request request, boolean durable, Q queue) {
        index.add(
                register(new Subscription<>(name, request.record, durable, queue, request.filter.warnings())),
                request.filter);
    }

    /** Brings back a durable subscription. One whose type is gone keeps its backlog, and sleeps until the type is back. */
    public void restore(String name, SubscriptionRecord record, Q queue) {
        try {
            Filter filter = storedFilters.selector(
                    ontology().type(record.typeIri()), record.channel(), record.selector(), record.resolution());
            add(name, new Request(record, filter), true, queue);
        } catch (RefusedException e) {
            register(new Subscription<>(name, record, true, queue, e.problems()));
            FaultLog.log(
                    "the subscription " + name + " keeps its backlog but gets no new events: " + e.getMessage(), 1);
        }
    }

    public boolean has(String name) {
        return subscriptions.containsKey(name);
    }

    public void remove(String name) {
        Subscription<Q> subscription = subscriptions.remove(name);
        if (subscription != null) {
            index.remove(subscription);
        }
    }

    /**
     * Reads and matches a publication, or throws a {@link RefusedException}.
     *
     * @param uncommitted the digests of what was sent before it in the same transaction
     */
    public Outcome<Q> route(Publication publication, Set<String> uncommitted) {
        Topic topic = topic(publication.address());
        EventReader.Result result = publication.read(reader, topic.type());
        if (!result.warnings().isEmpty()) {
            warned.increment();
            result.warnings().forEach(warning -> faults.note("kept", publication.address(), warning));
        }
        Outcome<Q> outcome = new Outcome<>(new ArrayList<>(), new HashSet<>());
        for (Event event : result.events()) {
            if (isRepeat(event, topic.channel(), uncommitted, outcome.digests)) {
                repeated.increment();
            } else {
                accepted.increment();
                Stamp stamp = new Stamp(
                        event,
                        topic.channel(),
                        publication.publisher(),
                        ontology().version());
                deliver(stamp, match(stamp, publication), result.mediaType(), outcome.deliveries);
            }
        }
        return outcome;
    }

    public void remember(Set<String> digests) {
        digests.forEach(digest -> repeats.add(digest, routing.clock().instant()));
    }

    public void countRefusal(String address, RefusedException refusal) {
        refused.increment();
        faults.note("refused", address, refusal.problems().get(0));
    }

    public Status status(String node, boolean healthy, long rejectedDropped) {
        Status.Counts counts = new Status.Counts(
                accepted.sum(),
                unmatched.sum(),
                repeated.sum(),
                warned.sum(),
                refused.sum(),
                rejectedDropped,
                repeats.forgottenEarly());
        List<Status.SubscriptionStatus> listed = subscriptions.values().stream()
                .sorted(Comparator.comparing(Subscription::name))
                .map(Subscription::status)
                .toList();
        return new Status(node, healthy, ontology().version(), counts, listed);
    }

    private Subscription<Q> register(Subscription<Q> subscription) {
        remove(subscription.name());
        subscriptions.put(subscription.name(), subscription);
        return subscription;
    }

    private Topic topic(String address) {
        if (topics.size() > MAX_CACHED_TOPICS) {
            topics.clear();
        }
        return topics.computeIfAbsent(address, unused -> Topic.parse(address, ontology()));
    }

    /** The channel counts, since the same event on another channel is meant for other subscribers. */
    private boolean isRepeat(Event event, String channel, Set<String> uncommitted, Set<String> digests) {
        if (!event.isKeyed() || routing.repeatWindow().isZero()) {
            return false;
        }
        String digest = new Digest().add(channel).add(event).hex(32);
        return !digests.add(digest) || uncommitted.contains(digest) || repeats.contains(digest, event.arrival());
    }

    private List<Subscription<Q>> match(Stamp stamp, Publication publication) {
        Candidate candidate = new Candidate(
                stamp.event(),
                stamp.channel(),
                name -> name.startsWith(Stamp.PREFIX) ? stamp.get(name) : publication.property(name));
        List<Subscription<Q>> matches = index.match(candidate, Router::failed);
        if (matches.isEmpty()) {
            unmatched.increment();
        }
        return matches;
    }

    private void deliver(
            Stamp stamp, List<Subscription<Q>> matches, String sourceMediaType, List<Delivery<Q>> deliveries) {
        Map<Format, List<Q>> queues = new EnumMap<>(Format.class);
        for (Subscription<Q> subscription : matches) {
            subscription.matched();
            queues.computeIfAbsent(subscription.format, unused -> new ArrayList<>())
                    .add(subscription.queue);
        }
        queues.forEach((format, wanting) -> {
            try {
                deliveries.add(
                        format == Format.ORIGINAL
                                ? new Delivery<>(stamp, sourceMediaType, null, wanting)
                                : new Delivery<>(stamp, format.mediaType(), format.write(stamp.event()), wanting));
            } catch (RefusedException unwritable) {
                matches.stream()
                        .filter(match -> match.format == format)
                        .forEach(match -> failed(match, String.valueOf(unwritable.getMessage())));
            }
        });
    }

    private static void failed(Subscription<?> subscription, String reason) {
        long count = subscription.failed(reason);
        if (FaultLog.isDue(count)) {
            FaultLog.log("the subscription " + subscription.name() + " missed an event: " + reason, count);
        }
    }
}
