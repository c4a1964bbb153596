package org.ontobus.broker.routing;

import java.util.List;
import org.ontobus.ontology.events.Life;

/**
 * Looks after the lives of events, for the subscriptions that ask for it. Called on the publishers' and the subscribers' threads.
 *
 * @param <Q> the broker's handle on a queue
 */
public interface Tending<Q> {
    /** A number that is higher than all before it, also across restarts. */
    long number();

    /** Before it is indexed. {@code made} is false for another node's, and for one that comes back at a start. */
    void joining(Member<Q> member, boolean made);

    /** Once it is indexed. */
    void joined(Member<Q> member);

    void left(Member<Q> member);

    /** Whether a subscription's replay brings this event, which was numbered before it was matched. */
    boolean isReplayed(Member<Q> member, Stamp stamp, Life life, long number);

    /**
     * An event that has a life, or matches subscriptions that start with the active events or follow them.
     *
     * @param mediaType that of its original
     * @param members those subscriptions, which get it by no {@link Delivery}
     */
    record Tended<Q>(Stamp stamp, String mediaType, Life life, long number, List<Member<Q>> members) {}
}
