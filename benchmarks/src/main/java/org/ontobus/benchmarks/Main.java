package org.ontobus.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ontobus.benchmarks.endtoend.EndToEndComparison;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jvm;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.importing.ImportComparison;
import org.ontobus.benchmarks.mapping.MappingComparison;
import org.ontobus.benchmarks.match.MatchComparison;
import org.ontobus.benchmarks.normalize.NormalizeComparison;

/** The command line. Exits with 0 once all is measured, met or missed; 1 if a check fails; 2 on wrong usage. */
public final class Main {
    private static final String QUICK = "--quick";
    private static final String USAGE =
            "usage: benchmarks/run [import|normalize|mapping|match|end-to-end]... [--quick]";

    private interface Comparison {
        Table run(Effort effort) throws Exception;
    }

    private Main() {}

    public static void main(String[] args) throws Exception {
        Map<String, Comparison> all = new LinkedHashMap<>();
        all.put("import", ImportComparison::run);
        all.put("normalize", NormalizeComparison::run);
        all.put("mapping", MappingComparison::run);
        all.put("match", MatchComparison::run);
        all.put("end-to-end", EndToEndComparison::run);

        Set<String> names = new LinkedHashSet<>(List.of(args));
        if (names.contains("--help")) {
            System.out.println(USAGE);
            return;
        }
        Effort effort = names.remove(QUICK) ? Effort.QUICK : Effort.FULL;
        if (!all.keySet().containsAll(names)) {
            System.err.println(USAGE);
            System.exit(2);
        }

        System.out.println(Jvm.describe());
        if (effort == Effort.QUICK) {
            System.out.println("Smoke run: too short to warm up, so its figures and verdicts mean little.");
        }
        try {
            for (String name : names.isEmpty() ? all.keySet() : names) {
                System.err.println("benchmarks: running " + name);
                System.out.println("\n" + requireNonNull(all.get(name)).run(effort));
            }
        } catch (CheckFailure e) {
            System.err.println("benchmarks: " + e.getMessage());
            System.exit(1);
        }
    }
}
