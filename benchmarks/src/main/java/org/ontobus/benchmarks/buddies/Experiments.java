package org.ontobus.benchmarks.buddies;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.manet.reporting.Page;
import org.ontobus.manet.reporting.Plot;

/** Runs the three experiments, says whether each finding of the paper holds here, and plots them. */
public final class Experiments {
    private static final Path PAGE = Path.of("target", "buddies.html");
    private static final long SEED = 1;

    /** Ten to begin with, and fifty later. */
    private static final int QUERIES_EACH = 60;

    private static final int USUAL_PERCENT = 10;
    private static final List<Integer> PERCENTS = List.of(0, 1, 2, 5, 10, 20, 30, 40, 50);

    private final List<Integer> sizes;
    private final Map<Integer, Overlay> overlays = new HashMap<>();
    private final List<Plot> plots = new ArrayList<>();

    Experiments(List<Integer> sizes) {
        this.sizes = sizes;
        sizes.forEach(size -> overlays.put(size, new Overlay(size, QUERIES_EACH, SEED)));
    }

    public static String run(Effort effort) throws IOException {
        Experiments all = new Experiments(
                effort == Effort.FULL
                        ? IntStream.rangeClosed(1, 10).mapToObj(i -> 100 * i).toList()
                        : List.of(100));
        String tables = all.systems() + "\n\n" + all.reallocation() + "\n\n" + all.policies();
        Files.createDirectories(PAGE.getParent());
        Files.writeString(PAGE, Page.ofPlots("CQ-Buddy's experiments, with Ontobus' placement", all.plots));
        return tables + "\n\nThe plots are in " + PAGE;
    }

    Table systems() {
        Map<String, ToDoubleFunction<Costs>> systems = new LinkedHashMap<>();
        systems.put("no sharing", Costs::traditional);
        systems.put("GroupCQ", Costs::grouped);
        systems.put("sharing alone", Costs::sharingAlone);
        systems.put("CQ-Buddy", costs -> costs.withIsoPeers(USUAL_PERCENT, Policy.RANDOM, false));
        systems.put(
                "with feeding",
                costs -> Math.max(
                        costs.feeding(USUAL_PERCENT), costs.withIsoPeers(USUAL_PERCENT, Policy.RANDOM, false)));
        return bySize(
                "1: seconds of the busiest peer, by system",
                systems,
                List.of(Kind.values()),
                4,
                "CQ-Buddy is ahead of sharing alone, then GroupCQ, then no sharing");
    }

    Table reallocation() {
        Table table = new Table(
                "buddies 2: percent of the cost saved, by iso-peers",
                Stream.concat(Stream.of("Peers, queries"), PERCENTS.stream().map(percent -> percent + "%"))
                        .toArray(String[]::new));
        Plot plot = new Plot(
                "2: percent of the cost saved, against no sharing",
                "percent of the peers that are iso-peers",
                PERCENTS.stream().map(Integer::doubleValue).toList());
        Map<String, Costs> cases = new LinkedHashMap<>();
        Overlay hundred = new Overlay(100, 100, SEED);
        Stream.of(Kind.values()).forEach(kind -> cases.put("100, 100 " + kind + "s each", new Costs(hundred, kind)));
        List.of(10, 50)
                .forEach(each ->
                        cases.put("100, " + each + " joins each", new Costs(new Overlay(100, each, SEED), Kind.JOIN)));
        int most = sizes.get(sizes.size() - 1);
        cases.put(most + ", " + QUERIES_EACH + " joins each", new Costs(requireNonNull(overlays.get(most)), Kind.JOIN));
        double gain = 0;
        for (Map.Entry<String, Costs> each : cases.entrySet()) {
            Costs costs = each.getValue();
            List<Double> saved = PERCENTS.stream()
                    .map(percent -> 100 - 100 * costs.withIsoPeers(percent, Policy.RANDOM, false) / costs.traditional())
                    .toList();
            table.row(Stream.concat(
                            Stream.of(each.getKey()),
                            saved.stream().map(value -> String.format(Locale.ROOT, "%.1f", value)))
                    .toArray(String[]::new));
            plot.line(each.getKey(), saved);
            gain = Math.max(gain, Collections.max(saved) - saved.get(PERCENTS.indexOf(USUAL_PERCENT)));
        }
        plots.add(plot);
        return table.note(String.format(
                Locale.ROOT,
                "Beyond 10%% of iso-peers, under 4%% more is saved: %s, with at most %.1f%%",
                gain < 4 ? "holds" : "differs",
                gain));
    }

    Table policies() {
        Map<String, ToDoubleFunction<Costs>> policies = new LinkedHashMap<>();
        Stream.of(Policy.values())
                .forEach(policy ->
                        policies.put(policy.toString(), costs -> costs.withIsoPeers(USUAL_PERCENT, policy, true)));
        return bySize(
                "3: seconds of the busiest of unequal peers, by policy",
                policies,
                List.of(Kind.JOIN),
                3,
                "Adaptive-L is ahead of Round Robin, then Random");
    }

    /** A row for each size, with the mean of these kinds, and for the largest one for each kind. The finding is that the first few columns fall. */
    private Table bySize(
            String title, Map<String, ToDoubleFunction<Costs>> columns, List<Kind> kinds, int ranked, String finding) {
        Table table = new Table(
                "buddies " + title,
                Stream.concat(Stream.of("Peers"), columns.keySet().stream()).toArray(String[]::new));
        Map<String, List<Double>> rows = new LinkedHashMap<>();
        BiFunction<Integer, List<Kind>, List<Double>> row = (size, of) -> columns.values().stream()
                .map(cost -> of.stream()
                        .map(kind -> new Costs(requireNonNull(overlays.get(size)), kind))
                        .mapToDouble(cost)
                        .average()
                        .orElseThrow())
                .toList();
        sizes.forEach(size -> rows.put(size.toString(), row.apply(size, kinds)));
        Plot plot = new Plot(
                title, "peers", sizes.stream().map(Integer::doubleValue).toList());
        List<String> names = List.copyOf(columns.keySet());
        IntStream.range(0, names.size())
                .forEach(i -> plot.line(
                        names.get(i),
                        rows.values().stream().map(costs -> costs.get(i)).toList()));
        plots.add(plot);
        int most = sizes.get(sizes.size() - 1);
        Stream.of(Kind.values()).forEach(kind -> rows.put(most + ", " + kind, row.apply(most, List.of(kind))));
        List<String> differing = new ArrayList<>();
        rows.forEach((name, costs) -> {
            table.row(Stream.concat(Stream.of(name), costs.stream().map(Table::rate))
                    .toArray(String[]::new));
            if (IntStream.range(1, ranked).anyMatch(i -> costs.get(i) >= costs.get(i - 1))) {
                differing.add(name);
            }
        });
        return table.note(
                finding + ": " + (differing.isEmpty() ? "holds" : "differs at " + String.join("; ", differing)));
    }
}
