package org.ontobus.benchmarks.endtoend;

import java.io.IOException;
import java.util.Locale;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.harness.Turns;

/** A node beside plain Artemis, both without filters and with them. */
public final class EndToEndComparison {
    private static final Orders ORDERS = new Orders(10_000);
    private static final double SHARE_OF_UNFILTERED = 0.7;
    private static final double TIMES_SELECTORS = 100;
    private static final double TIMES_THE_DELAY = 2;
    private static final int ROUNDS = 10;

    private EndToEndComparison() {}

    public static Table run(Effort effort) throws IOException, InterruptedException {
        Table table = new Table(
                "end-to-end: " + ORDERS.xml(0).length() + "-byte events, core JMS over loopback",
                "",
                "subscriptions",
                "events/s",
                "paced at",
                "median ms",
                "99th percentile");
        double ontobus = compare(Mode.NON_PERSISTENT, effort, table);
        try (Trial scan = new Trial(Contestant.ARTEMIS_SELECTORS, Mode.NON_PERSISTENT, ORDERS, effort)) {
            double selectors = scan.flood();
            table.row(
                            "Plain Artemis, SQL on properties",
                            Table.rate(ORDERS.accounts()),
                            Table.rate(selectors),
                            "",
                            "",
                            "")
                    .target("plain Artemis with selectors", TIMES_SELECTORS, ontobus / selectors);
        }
        compare(Mode.PERSISTENT, effort, table);
        return table;
    }

    /** Gives Ontobus' rate. */
    private static double compare(Mode mode, Effort effort, Table table) throws IOException, InterruptedException {
        try (Trial plain = new Trial(Contestant.ARTEMIS_UNFILTERED, mode, ORDERS, effort);
                Trial ontobus = new Trial(Contestant.ONTOBUS, mode, ORDERS, effort)) {
            double[] rates = Turns.means(effort.rounds(ROUNDS), plain::flood, ontobus::flood);
            double half = rates[1] / 2;
            // Threads that wait for work take other paths, which have yet to be compiled.
            Turns.means(effort.rounds(ROUNDS / 2), () -> plain.pace(half), () -> ontobus.pace(half));
            plain.forgetDelays();
            ontobus.forgetDelays();
            Turns.means(effort.rounds(ROUNDS), () -> plain.pace(half), () -> ontobus.pace(half));

            row(table, "Plain Artemis, no filter, " + mode, 1, rates[0], half, plain);
            row(table, "Ontobus, SQL on content, " + mode, ORDERS.accounts(), rates[1], half, ontobus);
            table.target("plain Artemis with no filter, " + mode, SHARE_OF_UNFILTERED, rates[1] / rates[0])
                    .limit("its 99th percentile", TIMES_THE_DELAY, ontobus.delayMicros(99) / plain.delayMicros(99));
            return rates[1];
        }
    }

    private static void row(Table table, String name, int subscriptions, double rate, double paced, Trial trial)
            throws IOException {
        table.row(
                name,
                Table.rate(subscriptions),
                Table.rate(rate),
                Table.rate(paced),
                String.format(Locale.ROOT, "%.2f", trial.delayMicros(50) / 1e3),
                String.format(Locale.ROOT, "%.2f", trial.delayMicros(99) / 1e3));
    }
}
