package org.ontobus.cli.manet;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.manet.reporting.Page;
import org.ontobus.manet.reporting.Recording;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.simulation.Census;
import org.ontobus.manet.simulation.ContactTrace;
import org.ontobus.manet.simulation.DurableSimulation;
import org.ontobus.manet.simulation.Simulation;
import org.ontobus.manet.simulation.Topology;
import org.ontobus.manet.simulation.Traffic;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ontobus manet simulate}. */
@Command(
        name = "simulate",
        header = {"Example:", "  ontobus manet simulate --protocol ecco --seed 1 --speed 20 --html run.html", ""},
        description = "Run the mesh's protocol on a simulated radio, and count what it delivers and sends.",
        sortOptions = false)
final class SimulateCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--protocol",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    Protocol protocol = Protocol.ECCO;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same run (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--json", description = "Print the figures as one JSON object.")
    boolean json;

    @Option(
            names = {"--html", "--report"},
            paramLabel = "FILE",
            description = "Also write a page with plots and the moving mesh.")
    @Nullable
    Path html;

    @Option(
            names = "--best-effort",
            description = "Over a trace, send plain events. Else ecco's are durable, and every node carries.")
    boolean bestEffort;

    @Option(names = "--aggregate", description = "Compare aggregating in the network with collecting every reading.")
    boolean aggregate;

    @Mixin
    ScenarioOptions scenario;

    SimulateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Topology topology = scenario.topology(seed);
        Traffic traffic = scenario.traffic(topology);
        StationSettings settings = scenario.settings(protocol);
        if (aggregate) {
            census(settings, traffic.duration());
        } else if (topology instanceof ContactTrace trace && protocol == Protocol.ECCO && !bestEffort) {
            DurableSimulation run = new DurableSimulation(
                    trace, scenario.channel(), settings, DurableSimulation.CARRYING, traffic, seed);
            show(run.simulation(), "ecco, durable", () -> new Figures(run.result()));
        } else {
            Simulation run = new Simulation(topology, scenario.channel(), settings, traffic, seed);
            show(run, protocol.toString(), () -> new Figures(run.outcome()));
        }
        return Exit.DONE;
    }

    private void show(Simulation run, String name, Supplier<Figures> result) {
        World world = run.world();
        String title = name + ": " + scenario.describe(world.topology()) + ", seed " + seed;
        // Opened first, so that a wrong path does not cost a run.
        try (Writer page = html == null ? null : Files.newBufferedWriter(html)) {
            if (page == null) {
                run.finish();
            } else {
                Recording recording = Recording.of(run);
                page.write(Page.of(title, result.get().text, recording));
            }
        } catch (IOException e) {
            throw new RefusedException(
                    Code.UNREADABLE,
                    html + " cannot be written: " + e.getClass().getSimpleName());
        }
        Figures figures = result.get();
        if (json) {
            Map<String, Object> all = new LinkedHashMap<>();
            all.put("protocol", protocol.toString());
            all.put("seed", seed);
            all.put("nodes", world.topology().nodes());
            all.putAll(figures.json);
            terminal.json(all);
        } else {
            terminal.result(Problem.printable(title));
            figures.text.forEach((figure, value) -> terminal.result(String.format("  %-19s%s", figure, value)));
        }
    }

    private void census(StationSettings settings, Duration duration) {
        if (html != null || protocol != Protocol.ECCO) {
            throw scenario.wrong("--aggregate goes with neither --html nor another --protocol");
        }
        int epochs = (int) Math.max(1, duration.dividedBy(Census.USUAL_EPOCH));
        List<Census.Cost> costs = new Census(
                        () -> scenario.topology(seed), scenario.channel(), settings, Census.USUAL_EPOCH, epochs, seed)
                .compare();
        if (json) {
            Map<String, Object> all = new LinkedHashMap<>();
            costs.forEach(cost -> all.put(
                    cost.way().toString(),
                    new TreeMap<>(Map.of(
                            "readings",
                            cost.readings(),
                            "counted",
                            cost.counted(),
                            "transmissions",
                            cost.transmissions(),
                            "bytes",
                            cost.bytes()))));
            terminal.json(all);
        } else {
            TextTable.lines(
                            List.of("WAY", "COUNTED", "TRANSMISSIONS", "BYTES"),
                            costs.stream()
                                    .map(cost -> List.of(
                                            cost.way(),
                                            Figures.percent(cost.counted(), cost.readings()),
                                            Figures.grouped(cost.transmissions()),
                                            Figures.grouped(cost.bytes()))))
                    .forEach(terminal::result);
        }
    }
}
