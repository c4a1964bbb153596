package org.ontobus.benchmarks.queries;

import java.util.List;

/** An engine with the workload's changes in its own form, and as yet no queries. It builds each row, and stores none. */
interface Contestant {
    /** Hears of a row by its query's number. The identity is read from the row only if it is asked for. */
    interface Rows {
        boolean wantsIdentities();

        void take(int query, long identity);
    }

    /** With the table that they join to. */
    void add(List<Workload.Asked> queries, Rows rows);

    void send(int change);
}
