package org.ontobus.subscription;

import java.util.List;
import java.util.function.BiConsumer;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.index.Index;

/**
 * Finds the subscriptions that an event matches, at a cost that follows the matches and not the subscriptions.
 *
 * <p>Any number of threads may match while others add and remove; matching takes no lock. A subscription is seen by
 * every match that starts after {@link #add} returns, and by none that starts after {@link #remove} does.
 *
 * @param <T> what the caller knows a subscription by
 */
public final class SubscriptionIndex<T> {
    private final Index index = new Index();

    /** Adds a subscription, in place of any that is known by the same key. Those with the same filter share its cost. */
    public synchronized void add(T subscription, Filter filter) {
        index.add(subscription, filter.type(), filter.condition());
    }

    public synchronized void remove(T subscription) {
        index.remove(subscription);
    }

    public synchronized int size() {
        return index.size();
    }

    /** Whether some subscription is to this very type. It takes no lock. */
    @ApiStatus.Internal
    public boolean hasAnyTo(EventType type) {
        return index.hasAnyTo(type);
    }

    /** How many different filters the subscriptions have. */
    @ApiStatus.Internal
    public synchronized int distinctFilters() {
        return index.distinctFilters();
    }

    /** The subscriptions that match, each once, in no particular order. A filter that raises an error does not match. */
    public List<T> match(Event event) {
        return match(event, "", (subscription, reason) -> {});
    }

    /** The same for an event on a channel, such as {@code eu.de}. {@code failures} is told of each filter's error. */
    public List<T> match(Event event, String channel, BiConsumer<T, String> failures) {
        return match(new Candidate(event, channel, name -> null), failures);
    }

    /**
     * The subscriptions that match, each once, in no particular order.
     *
     * @param failures told of each filter that raised an error on this event, which is no match for it alone
     */
    @SuppressWarnings("unchecked") // Only keys of this type go in.
    @ApiStatus.Internal
    public List<T> match(Candidate candidate, BiConsumer<T, String> failures) {
        return (List<T>) index.match(candidate, (BiConsumer<Object, String>) failures);
    }
}
