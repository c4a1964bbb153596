package org.ontobus.correlation.queries.streaming;

import java.util.SortedMap;
import java.util.UUID;

/** The queries of one node, as the streams see them. */
public interface Audience {
    boolean isEmpty();

    /** The time after which they need a node's events. */
    long position(UUID source);

    /** The same, also for queries that are on their way to another node. */
    long needs(UUID source);

    /**
     * Takes what a stream has for them up to some time.
     *
     * @param patient whether to stop before an event whose type has not arrived yet
     */
    void take(UUID source, SortedMap<Long, byte[]> events, long upTo, boolean patient);
}
