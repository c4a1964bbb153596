package org.ontobus.broker.routing;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.ontobus.ontology.events.Digest;

/** Picks, for an event, one part of each subscription that has parts on several nodes. Safe for any thread. */
final class Turns<Q> {
    private final Queues<Q> queues;
    private final AtomicLong turns = new AtomicLong();

    Turns(Queues<Q> queues) {
        this.queues = queues;
    }

    List<Subscription<Q>> onePerKey(List<Subscription<Q>> matches) {
        Map<Long, Subscription<Q>> chosen = new HashMap<>();
        matches.forEach(match -> chosen.merge(match.key, match, this::better));
        if (chosen.size() == matches.size()) {
            return matches;
        }
        long turn = turns.incrementAndGet();
        chosen.values().forEach(part -> part.lastTurn = turn);
        return List.copyOf(chosen.values());
    }

    /**
     * The part for an event that may enter the grid at several nodes. All that see the same parts ready pick the same, where
     * the second copy is then caught.
     */
    Subscription<Q> agreed(List<Subscription<Q>> parts, String eventId) {
        return Collections.min(
                parts, Comparator.comparing(this::readinessAnywhere).thenComparing(part -> {
                    String node = queues.node(part.queue);
                    return readinessAnywhere(part) == Readiness.LISTENING
                            ? new Digest().add(eventId).add(node).hex(16)
                            : node;
                }));
    }

    private Readiness readinessAnywhere(Subscription<Q> part) {
        Readiness readiness = queues.readiness(part.queue);
        return readiness == Readiness.IDLE_HERE ? Readiness.IDLE_ELSEWHERE : readiness;
    }

    /** Parts with consumers take turns. Of idle ones it is always the same, so that a backlog keeps its order. */
    private Subscription<Q> better(Subscription<Q> one, Subscription<Q> other) {
        Readiness readiness = queues.readiness(one.queue);
        int order = readiness.compareTo(queues.readiness(other.queue));
        if (order == 0) {
            order = readiness == Readiness.LISTENING
                    ? Long.compare(one.lastTurn, other.lastTurn)
                    : one.name().compareTo(other.name());
        }
        return order <= 0 ? one : other;
    }
}
