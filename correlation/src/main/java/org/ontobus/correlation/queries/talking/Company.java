package org.ontobus.correlation.queries.talking;

import java.util.List;
import java.util.UUID;

/** The grid, as the queries of one node use it. What they send or post goes out once all that they have done before is stored. */
public interface Company extends Neighbourhood {
    String nameOf(UUID node);

    /** The other nodes, but for retired ones. */
    List<UUID> others();

    default List<UUID> reachable() {
        return others().stream().filter(this::isReachable).toList();
    }

    /** Every node that has the posting keeps the events for it, also while this one is away. */
    void post(Posting posting);

    void withdraw(Posting posting);

    /** Runs something, on the queries' thread, once the reachable nodes have all that is posted now. */
    void whenCovered(Runnable done);
}
