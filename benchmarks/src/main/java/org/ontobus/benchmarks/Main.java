package org.ontobus.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.ontobus.benchmarks.buddies.Experiments;
import org.ontobus.benchmarks.durable.DurableSubscriptions;
import org.ontobus.benchmarks.endtoend.EndToEndComparison;
import org.ontobus.benchmarks.endtoend.GridCosts;
import org.ontobus.benchmarks.endtoend.HopComparison;
import org.ontobus.benchmarks.growth.Growth;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jvm;
import org.ontobus.benchmarks.importing.ImportComparison;
import org.ontobus.benchmarks.lifecycle.LifecycleCosts;
import org.ontobus.benchmarks.limits.Trials;
import org.ontobus.benchmarks.mapping.MappingComparison;
import org.ontobus.benchmarks.match.MatchComparison;
import org.ontobus.benchmarks.match.MatchOptions;
import org.ontobus.benchmarks.match.ThreadScaling;
import org.ontobus.benchmarks.mesh.MeshComparison;
import org.ontobus.benchmarks.normalize.NormalizeComparison;
import org.ontobus.benchmarks.plotting.Plots;
import org.ontobus.benchmarks.pressure.NeighbourComparison;
import org.ontobus.benchmarks.queries.IsoPeers;
import org.ontobus.benchmarks.queries.QueryComparison;
import org.ontobus.benchmarks.rules.RuleComparison;
import org.ontobus.benchmarks.soak.Soak;
import org.ontobus.benchmarks.starting.StartUpComparison;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. Exits with 0 once all is measured, met or missed; 1 if a check fails; 2 on wrong usage. */
@Command(
        name = "benchmarks/run",
        sortOptions = false,
        description = {
            "Measures Ontobus beside its peers.",
            "  benchmarks/run match --workload keyed --size 100000 --engine ontobus,esper"
        })
public final class Main implements Callable<Integer> {
    private interface Comparison {
        Object run(Effort effort) throws Exception;
    }

    @Parameters(
            paramLabel = "BENCHMARK",
            description =
                    "import, normalize, start-up, mapping, match, threads, end-to-end, hop, grid-costs, pressure, durable, lifecycle, rules, mesh, queries, iso-peers, buddies, limits or growth (default: all of these); soak, which takes 30 minutes; or plots, which redraws those of docs/performance.md.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--quick", description = "Only see that they work.")
    private boolean quick;

    @Mixin
    private MatchOptions matching;

    @Option(names = "--help", usageHelp = true, description = "Show this.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Comparison> all = new LinkedHashMap<>();
        all.put("import", ImportComparison::run);
        all.put("normalize", NormalizeComparison::run);
        all.put("start-up", StartUpComparison::run);
        all.put("mapping", MappingComparison::run);
        all.put("match", effort -> MatchComparison.run(matching, effort));
        all.put("threads", ThreadScaling::run);
        all.put("end-to-end", EndToEndComparison::run);
        all.put("hop", HopComparison::run);
        all.put("grid-costs", GridCosts::run);
        all.put("pressure", NeighbourComparison::run);
        all.put("durable", DurableSubscriptions::run);
        all.put("lifecycle", LifecycleCosts::run);
        all.put("rules", RuleComparison::run);
        all.put("mesh", MeshComparison::run);
        all.put("queries", QueryComparison::run);
        all.put("iso-peers", IsoPeers::run);
        all.put("buddies", Experiments::run);
        all.put("limits", Trials::run);
        all.put("growth", Growth::run);

        List<String> byDefault = List.copyOf(all.keySet());
        all.put("soak", Soak::run);
        all.put("plots", effort -> Plots.redraw());

        Optional<String> fault = names.stream()
                .filter(name -> !all.containsKey(name))
                .findFirst()
                .map(name -> "there is no benchmark " + name + "; there are " + String.join(", ", all.keySet()))
                .or(matching::fault);
        if (fault.isPresent()) {
            System.err.println("benchmarks: " + fault.get());
            return 2;
        }
        System.out.println(Jvm.describe());
        if (quick) {
            System.out.println("Smoke run: too short to warm up, so its figures and verdicts mean little.");
        }
        try {
            for (String name : names.isEmpty() ? byDefault : new LinkedHashSet<>(names)) {
                System.err.println("benchmarks: running " + name);
                System.out.println("\n" + requireNonNull(all.get(name)).run(quick ? Effort.QUICK : Effort.FULL));
            }
            return 0;
        } catch (CheckFailure e) {
            System.err.println("benchmarks: " + e.getMessage());
            return 1;
        }
    }
}
