package org.ontobus.broker.routing;

import org.ontobus.broker.status.Load;

/**
 * What the broker tells of its queues.
 *
 * @param <Q> the broker's handle on a queue
 */
public interface Queues<Q> {
    /** How many messages it holds. */
    long backlog(Q queue);

    default Load load(Q queue) {
        return Load.NONE;
    }

    Readiness readiness(Q queue);

    /** The id of the node that it is on. */
    default String node(Q queue) {
        return "";
    }
}
