package org.ontobus.subscription;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.index.Bucket;
import org.ontobus.subscription.index.Registration;
import org.ontobus.subscription.index.Search;

/**
 * Finds the subscriptions that an event matches, at a cost that follows the matches and not the subscriptions.
 *
 * <p>Any number of threads may match while others add and remove; matching takes no lock. A subscription is seen by
 * every match that starts after {@link #add} returns, and by none that starts after {@link #remove} does.
 *
 * @param <T> what the caller knows a subscription by
 */
public final class SubscriptionIndex<T> {
    private final Map<EventType, Bucket<T>> byType = new ConcurrentHashMap<>();
    private final Map<T, Registration<T>> registrations = new HashMap<>();

    /** Adds a subscription, in place of any that is known by the same key. */
    public synchronized void add(T subscription, Filter filter) {
        remove(subscription);
        Registration<T> registration = new Registration<>(subscription, filter.type(), filter.condition());
        registrations.put(subscription, registration);
        registration.addTo(byType.computeIfAbsent(filter.type(), unused -> new Bucket<>()));
    }

    public synchronized void remove(T subscription) {
        Registration<T> registration = registrations.remove(subscription);
        if (registration != null) {
            registration.removeFrom(requireNonNull(byType.get(registration.type())));
        }
    }

    public synchronized int size() {
        return registrations.size();
    }

    /**
     * The subscriptions that match, each once, in no particular order.
     *
     * @param failures told of each filter that raised an error on this event, which is no match for it alone
     */
    public List<T> match(Candidate candidate, BiConsumer<T, String> failures) {
        Search<T> search = new Search<>(candidate, failures);
        for (EventType type : candidate.event().types()) {
            Bucket<T> bucket = byType.get(type);
            if (bucket != null) {
                bucket.search(search);
            }
        }
        return search.matches();
    }
}
