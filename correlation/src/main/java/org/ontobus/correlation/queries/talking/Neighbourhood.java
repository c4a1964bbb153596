package org.ontobus.correlation.queries.talking;

import java.util.List;
import java.util.UUID;

/** As much of the grid as the search for a buddy needs. */
public interface Neighbourhood {
    UUID self();

    /** The nodes that this one has a link to. */
    List<UUID> neighbours();

    boolean isReachable(UUID node);

    /** Milliseconds since any fixed point. */
    long elapsed();

    /** It may be lost, or come twice. */
    void send(UUID to, Note note);
}
