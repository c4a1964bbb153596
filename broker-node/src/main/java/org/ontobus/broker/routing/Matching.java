package org.ontobus.broker.routing;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/** Finds who wants an event, and writes it once for each format that they want. Safe for any thread. */
final class Matching<Q> {
    /** The events that a filter on places has missed, because they have no usable area. */
    final LongAdder unplaced = new LongAdder();

    private final Subscriptions<Q> subscriptions;
    private final Turns<Q> turns;
    private final Limits limits;

    Matching(Subscriptions<Q> subscriptions, Queues<Q> queues, Limits limits) {
        this.subscriptions = subscriptions;
        this.turns = new Turns<>(queues);
        this.limits = limits;
    }

    /** Adds the deliveries of one event, and returns whether any subscription has matched. */
    boolean offer(
            Plan<Q> current,
            Stamp stamp,
            Function<String, @Nullable Object> properties,
            String sourceMediaType,
            List<Delivery<Q>> deliveries) {
        Misses misses = new Misses(FaultLog::log);
        List<Subscription<Q>> matches = current.index.match(
                stamp.candidate(properties, limits).under(current.throttle),
                (subscription, reason) -> miss(misses, subscription, reason));
        if (misses.isUnplaced()) {
            unplaced.increment();
        }
        boolean mayHaveParts = matches.size() > 1 && subscriptions.anyRemote();
        deliver(stamp, mayHaveParts ? turns.onePerKey(matches) : matches, sourceMediaType, deliveries, misses);
        misses.logRest();
        return !matches.isEmpty();
    }

    private void miss(Misses misses, Subscription<Q> subscription, String reason) {
        misses.add(subscription, reason);
        subscriptions.relay(subscription, reason);
    }

    private void deliver(
            Stamp stamp,
            List<Subscription<Q>> matches,
            String sourceMediaType,
            List<Delivery<Q>> deliveries,
            Misses misses) {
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
                        .forEach(match -> miss(misses, match, String.valueOf(unwritable.getMessage())));
            }
        });
    }
}
