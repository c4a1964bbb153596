package org.ontobus.benchmarks.match;

import java.util.List;

/** A matcher that has been given its subscriptions, and has parsed its events, so that only matching is timed. */
interface Engine {
    /** The positions of the subscriptions that match the event at this position, in any order. */
    List<Integer> match(int event);
}
