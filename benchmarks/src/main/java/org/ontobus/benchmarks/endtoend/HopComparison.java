package org.ontobus.benchmarks.endtoend;

import java.io.IOException;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.harness.Turns;

/** Two nodes beside a plain Artemis cluster, with the publisher on one and the subscribers on the other. */
public final class HopComparison {
    private static final int SUBSCRIPTIONS = 10_000;
    private static final double SHARE_OF_UNFILTERED = 0.5;
    private static final int ROUNDS = 10;

    private HopComparison() {}

    public static Table run(Effort effort) throws IOException, InterruptedException {
        Orders orders = new Orders(SUBSCRIPTIONS);
        double[] rates;
        try (Trial cluster = new Trial(Contestant.ARTEMIS_CLUSTER, Mode.NON_PERSISTENT, orders, effort);
                Trial grid = new Trial(Contestant.ONTOBUS_GRID, Mode.NON_PERSISTENT, orders, effort)) {
            rates = Turns.means(effort.rounds(ROUNDS), cluster::flood, grid::flood);
        }
        double plain = rates[0];
        double ontobus = rates[1];
        return new Table(
                        "hop: " + orders.xml(0).length() + "-byte events across one link, core JMS, non-persistent",
                        "",
                        "subscriptions",
                        "events/s",
                        "Ontobus is")
                .row(
                        "Ceiling: a plain Artemis cluster, no filter",
                        "1",
                        Table.rate(plain),
                        Table.ratio(ontobus / plain))
                .row("Ontobus, SQL selectors on content", Table.rate(SUBSCRIPTIONS), Table.rate(ontobus), "")
                .target("a plain Artemis cluster with no filter", SHARE_OF_UNFILTERED, ontobus / plain);
    }
}
