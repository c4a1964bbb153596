package org.ontobus.benchmarks.mesh;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.Ground;
import org.ontobus.manet.simulation.Outcome;
import org.ontobus.manet.simulation.Simulation;
import org.ontobus.manet.simulation.Traffic;
import org.ontobus.manet.station.StationSettings;

/** The default scenario under each protocol, at three speeds, summed over the seeds. */
public final class MeshComparison {
    private static final List<Integer> SPEEDS = List.of(0, 5, 20);
    private static final double LEAST_DELIVERED = 0.95;
    private static final double MOST_BYTES = 0.4;

    private MeshComparison() {}

    public static Table run(Effort effort) {
        int seeds = effort == Effort.FULL ? 10 : 1;
        Traffic usual = Traffic.DEFAULT;
        Traffic traffic =
                new Traffic(usual.sources(), usual.eventsPerSecond(), usual.subscribers(), effort.seconds((int)
                        usual.duration().toSeconds()));
        Table table = new Table(
                "mesh: the default scenario over " + seeds + " seeds, as shares of flooding's figures",
                "",
                "m/s",
                "of wanted",
                "delivered",
                "bytes",
                "in the worst seed",
                "transmissions",
                "airtime",
                "median ms",
                "p95 ms");
        for (int speed : SPEEDS) {
            Map<Protocol, List<Outcome>> runs = new EnumMap<>(Protocol.class);
            Stream.of(Protocol.values()).forEach(protocol -> runs.put(protocol, runs(protocol, speed, traffic, seeds)));
            List<Outcome> flood = requireNonNull(runs.get(Protocol.FLOOD));
            runs.forEach((protocol, own) -> table.row(
                    protocol.toString(),
                    Integer.toString(speed),
                    percent(sum(own, Outcome::delivered) / sum(own, Outcome::wanted)),
                    percent(share(own, flood, Outcome::delivered)),
                    percent(share(own, flood, Outcome::bytes)),
                    percent(IntStream.range(0, seeds)
                            .mapToDouble(i ->
                                    (double) own.get(i).bytes() / flood.get(i).bytes())
                            .max()
                            .orElseThrow()),
                    percent(share(own, flood, Outcome::transmissions)),
                    percent(share(own, flood, run -> run.airtime().toMillis())),
                    Table.rate(sum(own, run -> run.delay(0.5).toMillis()) / seeds),
                    Table.rate(sum(own, run -> run.delay(0.95).toMillis()) / seeds)));
            List<Outcome> ecco = requireNonNull(runs.get(Protocol.ECCO));
            boolean met = share(ecco, flood, Outcome::delivered) >= LEAST_DELIVERED
                    && share(ecco, flood, Outcome::bytes) <= MOST_BYTES
                    && share(ecco, requireNonNull(runs.get(Protocol.ODMRP)), Outcome::bytes) < 1;
            table.note("Target at " + speed + " m/s: " + percent(LEAST_DELIVERED) + " of flooding's deliveries, with "
                    + percent(MOST_BYTES) + " of its bytes and fewer than odmrp's: " + (met ? "met" : "missed"));
        }
        return table.note("No application got an unwanted event or a duplicate.");
    }

    private static List<Outcome> runs(Protocol protocol, int speed, Traffic traffic, int seeds) {
        System.err.println("benchmarks: " + protocol + " at " + speed + " m/s");
        List<Outcome> runs = IntStream.rangeClosed(1, seeds)
                .parallel()
                .mapToObj(seed -> new Simulation(
                                Ground.DEFAULT.at(speed).movement(seed),
                                Air.Channel.DEFAULT,
                                StationSettings.DEFAULT.with(protocol),
                                traffic,
                                seed)
                        .finish())
                .toList();
        if (sum(runs, run -> run.unwanted() + run.duplicates()) > 0) {
            throw new CheckFailure(protocol + " gave an application an unwanted event or a duplicate");
        }
        return runs;
    }

    private static double share(List<Outcome> runs, List<Outcome> others, ToLongFunction<Outcome> figure) {
        return sum(runs, figure) / sum(others, figure);
    }

    private static double sum(List<Outcome> runs, ToLongFunction<Outcome> figure) {
        return (double) runs.stream().mapToLong(figure).sum();
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
