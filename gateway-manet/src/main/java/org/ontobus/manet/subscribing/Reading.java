package org.ontobus.manet.subscribing;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.summary.Summary;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** What some interests mean in one edition. Those that mean nothing there are left out. */
public final class Reading<T> {
    private final Edition edition;
    private final Map<T, Filter> filters = new LinkedHashMap<>();
    private final Set<T> followers = new LinkedHashSet<>();
    private final SubscriptionIndex<T> index = new SubscriptionIndex<>();
    private final Map<EventType, Set<EventType>> qualifying = new HashMap<>();

    public Reading(Edition edition, Map<T, Interest> interests) {
        this.edition = edition;
        interests.forEach((key, interest) -> {
            try {
                filters.put(key, interest.compile(edition));
            } catch (RefusedException e) {
                // It may well be meant for another source's types.
            }
        });
        filters.forEach(index::add);
        filters.forEach((key, filter) -> {
            if (filter.options().follow()) {
                followers.add(key);
            }
        });
    }

    public Edition edition() {
        return edition;
    }

    /** {@code failed} is run for each filter that raises an error, which is no match for it alone. */
    public List<T> match(Envelope envelope, Runnable failed) {
        Candidate candidate =
                new Candidate(envelope.event(), envelope.channel(), name -> Stamps.of(envelope, edition, name));
        List<T> keys = index.match(candidate, (key, reason) -> failed.run());
        return Merging.isByNameOnly(envelope.event().type())
                ? keys.stream()
                        .filter(key -> Merging.isByNameOnly(
                                requireNonNull(filters.get(key)).type()))
                        .toList()
                : keys;
    }

    /** Those that it matches, and if it ends others, all that follow: only a subscriber knows what it has had. */
    public List<T> concerned(Envelope envelope, Runnable failed) {
        List<T> keys = match(envelope, failed);
        return followers.isEmpty() || Life.of(envelope.event()).ends().isEmpty()
                ? keys
                : Stream.concat(keys.stream(), followers.stream()).distinct().toList();
    }

    public @Nullable Filter filter(T key) {
        return filters.get(key);
    }

    boolean hasFollowers() {
        return !followers.isEmpty();
    }

    /** Of the events of exactly this type. */
    Summary summary(EventType type) {
        return filters.values().stream()
                .filter(filter -> type.isA(filter.type()))
                .map(filter -> edition.digester().summary(type, filter.condition()))
                .reduce(Summary.NOTHING, Summary::or);
    }

    /** Whether a document of the type with this IRI can, by reasoning or mapping, give an event that the interest wants. */
    public boolean leadsTo(String typeIri, T key) {
        Filter filter = filters.get(key);
        EventType type = edition.ontology().typeSystem().typeWithIri(typeIri);
        if (filter == null || type == null) {
            return false;
        }
        Set<EventType> wanted =
                qualifying.computeIfAbsent(filter.type(), edition.ontology().typeSystem()::qualifying);
        return wanted.contains(type)
                || !Collections.disjoint(wanted, edition.ontology().mappedTypes(type));
    }
}
