package org.ontobus.benchmarks.match;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;
import picocli.CommandLine.Option;

/** Which part of the matching benchmark to run, and within what bounds. */
public final class MatchOptions {
    @Option(
            names = "--workload",
            split = ",",
            paramLabel = "NAME",
            description = "match: only keyed, boxes, skewed or alerts.")
    List<Kind> workloads = new ArrayList<>();

    @Option(
            names = "--size",
            split = ",",
            paramLabel = "N",
            description = "match: this many subscriptions, 100 or more.")
    List<Integer> sizes = new ArrayList<>();

    @Option(
            names = "--engine",
            split = ",",
            paramLabel = "NAME",
            description = "match: only ontobus, ontobus_xpath, ceiling, esper, ruler, artemis or saxon.")
    List<Contestant> engines = new ArrayList<>();

    @Option(names = "--heap", paramLabel = "GB", description = "match: each engine's heap (default: ${DEFAULT-VALUE}).")
    int heapGigabytes = 6;

    @Option(
            names = "--add-limit",
            paramLabel = "SECONDS",
            description = "match: the time an engine has to add its subscriptions (default: ${DEFAULT-VALUE}).")
    int addLimitSeconds = 60;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            description = "match: a further option for each engine's JVM, such as a profiler.")
    List<String> jvm = new ArrayList<>();

    @Option(
            names = "--shared",
            paramLabel = "DIR",
            description = "match: the folder of public data (default: ${DEFAULT-VALUE}).")
    Path shared = Path.of("../shared");

    /** What is wrong with them, if anything. */
    public Optional<String> fault() {
        if (sizes.stream().anyMatch(size -> size < 100)) {
            return Optional.of("--size must be 100 or more");
        }
        return heapGigabytes < 1 || addLimitSeconds < 1
                ? Optional.of("--heap and --add-limit must be 1 or more")
                : Optional.empty();
    }

    List<Kind> kinds() {
        return Stream.of(Kind.values())
                .filter(kind -> workloads.isEmpty() || workloads.contains(kind))
                .toList();
    }

    /** From the smallest. */
    List<Integer> sizes(Kind kind, Effort effort) {
        if (!sizes.isEmpty()) {
            return List.copyOf(new TreeSet<>(sizes));
        }
        return effort == Effort.QUICK ? kind.sizes().subList(0, 1) : kind.sizes();
    }

    boolean wants(Contestant contestant) {
        return engines.isEmpty() || engines.contains(contestant);
    }
}
