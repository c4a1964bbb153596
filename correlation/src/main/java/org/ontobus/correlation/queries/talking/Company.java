package org.ontobus.correlation.queries.talking;

import java.util.List;
import java.util.UUID;

/** The grid, as the queries of one node use it. What they send or post goes out once all that they have done before is stored. */
public interface Company {
    UUID self();

    String nameOf(UUID node);

    /** The other nodes, but for retired ones. */
    List<UUID> others();

    /** Those of them that this node has a link to. */
    List<UUID> neighbours();

    boolean isReachable(UUID node);

    default List<UUID> reachable() {
        return others().stream().filter(this::isReachable).toList();
    }

    /** Milliseconds since any fixed point. */
    long elapsed();

    /** It may be lost, or come twice. */
    void send(UUID to, Note note);

    /** Every node that has the posting keeps the events for it, also while this one is away. */
    void post(Posting posting);

    void withdraw(Posting posting);

    /** Runs something, on the queries' thread, once the reachable nodes have all that is posted now. */
    void whenCovered(Runnable done);
}
