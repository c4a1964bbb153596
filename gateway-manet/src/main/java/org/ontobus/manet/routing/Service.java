package org.ontobus.manet.routing;

/** Who in a node a {@link Post} message is for. The position is the code on the air: add only at the end. */
public enum Service {
    /** The schema files of an edition. */
    DEFINITIONS,
    /** What a peer wants of the grid. */
    INTERESTS,
    /** An event in full. */
    FULL_EVENTS,
    /** Durable events, and their receipts. */
    CUSTODY,
    /** Aggregates. */
    AGGREGATION,
    /** The grid's active events, for a new subscription. */
    REPLAY
}
