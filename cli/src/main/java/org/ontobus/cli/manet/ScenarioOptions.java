package org.ontobus.cli.manet;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.ContactTrace;
import org.ontobus.manet.simulation.DurableSimulation;
import org.ontobus.manet.simulation.Ground;
import org.ontobus.manet.simulation.Topology;
import org.ontobus.manet.simulation.Traffic;
import org.ontobus.manet.station.StationSettings;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What a simulated run is like. */
final class ScenarioOptions {
    private static final List<String> OF_MOVEMENT = List.of("--nodes", "--speed", "--side", "--range");
    private static final int MAX_NODES = 2000;

    /** Every event is remembered, to tell who should have got it. */
    private static final int MAX_EVENTS = 1_000_000;

    @Option(names = "--nodes", paramLabel = "N", description = "How many there are (default: ${DEFAULT-VALUE}).")
    int nodes = Ground.DEFAULT.nodes();

    @Option(names = "--speed", paramLabel = "M_PER_S", description = "How fast they move (default: ${DEFAULT-VALUE}).")
    double speed = Ground.DEFAULT.speed();

    @Option(
            names = "--side",
            paramLabel = "METRES",
            description = "Of the square that they move in (default: ${DEFAULT-VALUE}).")
    double side = Ground.DEFAULT.side();

    @Option(names = "--range", paramLabel = "METRES", description = "Of their radios (default: ${DEFAULT-VALUE}).")
    double range = Ground.DEFAULT.range();

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Take the nodes and their contacts from this, in place of those four.")
    @Nullable
    Path trace;

    @Option(
            names = "--bandwidth",
            paramLabel = "BITS_PER_S",
            description = "Of the channel (default: ${DEFAULT-VALUE}).")
    int bandwidth = Air.Channel.DEFAULT.bitsPerSecond();

    @Option(
            names = "--loss",
            paramLabel = "CHANCE",
            description = "That a receiver misses a datagram, collisions aside (default: ${DEFAULT-VALUE}).")
    double loss = Air.Channel.DEFAULT.loss();

    @Option(names = "--mtu", paramLabel = "BYTES", description = "The largest datagram (default: ${DEFAULT-VALUE}).")
    int mtu = LinkSettings.DEFAULT.mtu();

    @Option(
            names = "--sources",
            paramLabel = "N",
            description = "The nodes that publish (default: 5, or fewer in a small mesh).")
    @Nullable
    Integer sources;

    @Option(
            names = "--subscribers",
            paramLabel = "N",
            description = "Others, who each want a quarter of the events (default: 20, or all others).")
    @Nullable
    Integer subscribers;

    @Option(
            names = "--events",
            paramLabel = "PER_S",
            description = "What each source publishes (default: 4, or 100 in all over a trace).")
    @Nullable
    Double events;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = Values.Period.class,
            description = "How long they publish (default: 300s, or all of a trace).")
    @Nullable
    Duration duration;

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    CommandLine.Model.CommandSpec command;

    /** New each time, and at its start. */
    Topology topology(long seed) {
        if (trace == null) {
            return new Ground(
                            (int) within("--nodes", nodes, 2, MAX_NODES),
                            within("--side", side, 1, 1e6),
                            within("--range", range, 0, 1e6),
                            within("--speed", speed, 0, 1000))
                    .movement(seed);
        }
        for (String option : OF_MOVEMENT) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw wrong(option + " does not go with --trace, which gives the nodes and their links");
            }
        }
        return ContactTrace.read(trace);
    }

    Air.Channel channel() {
        return new Air.Channel((int) within("--bandwidth", bandwidth, 4000, 1e9), within("--loss", loss, 0, 1));
    }

    StationSettings settings(Protocol protocol) {
        int checked = (int) within("--mtu", mtu, LinkSettings.LEAST_MTU, LinkSettings.GREATEST_MTU);
        return StationSettings.DEFAULT.with(protocol).with(channel().link(checked));
    }

    Traffic traffic(Topology topology) {
        Traffic usual =
                topology instanceof ContactTrace contacts ? DurableSimulation.trafficFor(contacts) : Traffic.DEFAULT;
        int all = topology.nodes();
        int publishing = sources != null
                ? (int) within("--sources", sources, 1, all - 1)
                : Math.max(1, Math.min(usual.sources(), all / 5));
        Traffic traffic = new Traffic(
                publishing,
                events != null ? within("--events", events, 1e-6, 1000) : usual.eventsPerSecond(),
                subscribers != null
                        ? (int) within("--subscribers", subscribers, 0, all - publishing)
                        : Math.min(Traffic.DEFAULT.subscribers(), all - publishing),
                duration != null ? duration : usual.duration());
        if (traffic.duration().toDays() > 366
                || traffic.sources()
                                * traffic.eventsPerSecond()
                                * traffic.duration().toSeconds()
                        > MAX_EVENTS) {
            throw wrong("a run has " + MAX_EVENTS + " events and a year at most; lower --events or --duration");
        }
        return traffic;
    }

    String describe(Topology topology) {
        return topology.nodes() + " nodes "
                + (trace == null ? "at " + plain(speed) + " m/s" : "of " + trace.getFileName());
    }

    ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    private double within(String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw wrong(option + " is " + plain(value) + ", but must be from " + plain(least) + " to " + plain(most));
        }
        return value;
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }
}
