package org.ontobus.benchmarks.endtoend;

import java.io.IOException;
import java.util.Locale;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;

/** A node beside plain Artemis, both without filters and with them. */
public final class EndToEndComparison {
    private static final int SUBSCRIPTIONS = 10_000;
    private static final double SHARE_OF_UNFILTERED = 0.5;
    private static final double TIMES_SELECTORS = 100;

    private EndToEndComparison() {}

    public static Table run(Effort effort) throws IOException, InterruptedException {
        Orders orders = new Orders(SUBSCRIPTIONS);
        double unfiltered = Trial.fork(Contestant.ARTEMIS_UNFILTERED, orders, effort);
        double ontobus = Trial.fork(Contestant.ONTOBUS, orders, effort);
        double selectors = Trial.fork(Contestant.ARTEMIS_SELECTORS, orders, effort);
        if (unfiltered == 0 || selectors == 0) {
            throw new CheckFailure("plain Artemis delivered nothing while it was timed, so there is no ratio");
        }

        String many = String.format(Locale.ROOT, "%,d", SUBSCRIPTIONS);
        return new Table(
                        "end-to-end: " + orders.xml(0).length()
                                + "-byte events, core JMS over loopback, non-persistent",
                        "",
                        "subscriptions",
                        "events/s",
                        "Ontobus is")
                .row(
                        "Ceiling: plain Artemis, no filter",
                        "1",
                        Table.rate(unfiltered),
                        Table.ratio(ontobus / unfiltered))
                .row("Ontobus, SQL selectors on content", many, Table.rate(ontobus), "")
                .row(
                        "Plain Artemis, SQL selectors on properties",
                        many,
                        Table.rate(selectors),
                        Table.ratio(ontobus / selectors))
                .target("plain Artemis with no filter", SHARE_OF_UNFILTERED, ontobus / unfiltered)
                .target("plain Artemis with selectors", TIMES_SELECTORS, ontobus / selectors);
    }
}
