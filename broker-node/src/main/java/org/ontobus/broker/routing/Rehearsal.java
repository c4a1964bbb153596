package org.ontobus.broker.routing;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.Event;
import org.ontobus.subscription.conditions.Candidate;

/** Reads and matches documents as the node would under some ontology, and delivers and counts nothing. */
public final class Rehearsal {
    /** What the identities start with that stand for random ones. */
    public static final String COUNTED_ID = "urn:uuid:00000000-0000-0000-0000-";

    private final Plan<?> plan;
    private final Routing routing;
    private final Instant now;

    /** An event, and the names of the subscriptions that would get it. */
    public record Matched(Event event, Set<String> subscriptions) {}

    Rehearsal(Plan<?> plan, Routing routing, Instant now) {
        this.plan = plan;
        this.routing = routing;
        this.now = now;
    }

    /**
     * The events of a document that is sent to {@code events}. Identities count up from 1, so that two rehearsals differ
     * only where their ontologies do.
     *
     * @throws RefusedException if the node would refuse it
     */
    public List<Matched> publish(byte[] document) {
        AtomicLong count = new AtomicLong();
        EventReader reader = new EventReader(
                plan.ontology, routing.limits(), InstantSource.fixed(now), () -> new UUID(0, count.incrementAndGet()));
        return reader.read(document).events().stream()
                .map(event -> new Matched(event, match(event)))
                .toList();
    }

    private Set<String> match(Event event) {
        Stamp stamp = new Stamp(event, "", Publication.ANONYMOUS, plan.ontology.version());
        return plan.index.match(new Candidate(event, "", stamp::get), (subscription, reason) -> {}).stream()
                .map(subscription -> subscription.name())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
