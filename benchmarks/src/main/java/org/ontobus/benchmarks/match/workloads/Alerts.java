package org.ontobus.benchmarks.match.workloads;

import static org.ontobus.benchmarks.match.workloads.Term.all;
import static org.ontobus.benchmarks.match.workloads.Term.any;
import static org.ontobus.benchmarks.match.workloads.Term.within;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ontobus.benchmarks.match.workloads.Term.Contains;
import org.ontobus.benchmarks.match.workloads.Term.Exists;
import org.ontobus.benchmarks.match.workloads.Term.Is;
import org.ontobus.benchmarks.match.workloads.Term.IsNot;
import org.ontobus.benchmarks.match.workloads.Term.OneOf;
import org.ontobus.benchmarks.match.workloads.Term.StartsWith;
import org.ontobus.ontology.Schemas;

/**
 * Real CAP alerts, against nested filters of the forms that every peer can say.
 *
 * <p>Each filter names a place, a parameter, a kind of event or a sender. Of N filters, 10√N take it from the alerts.
 * The others name one like it that no alert has, as most subscribers' places are quiet at any one time.
 */
final class Alerts implements Workload {
    private static final List<String> SEVERITIES = List.of("Extreme", "Severe", "Moderate", "Minor");
    private static final List<String> URGENCIES = List.of("Immediate", "Expected", "Future");
    private static final int PREFIX_LENGTH = 12;

    /** A block, and those around it. */
    private record Found(Item alert, Item info, Item block) {}

    private final CapFiles files;
    private final int size;
    private final List<Found> geocodes;
    private final List<Found> parameters;
    private final List<Found> areas;
    private final List<Found> infos;

    Alerts(CapFiles files, int size) {
        this.files = files;
        this.size = size;
        geocodes = distinct(
                info -> info.blocks("area").stream().flatMap(area -> area.blocks("geocode").stream()),
                "valueName",
                "value");
        parameters = distinct(info -> info.blocks("parameter").stream(), "valueName", "value");
        areas = distinct(info -> info.blocks("area").stream(), "areaDesc");
        infos = distinct(Stream::of, "event", "senderName");
    }

    /** One block for each combination of these fields' values, so that a value in every alert is no likelier a choice. */
    private List<Found> distinct(Function<Item, Stream<Item>> blocks, String... names) {
        Map<List<String>, Found> found = new LinkedHashMap<>();
        for (Document document : files.documents()) {
            for (Item info : document.item().blocks("info")) {
                blocks.apply(info).forEach(block -> {
                    List<String> key = Stream.of(names).map(block::text).toList();
                    if (key.stream().allMatch(Alerts::isNameLike)) {
                        found.putIfAbsent(key, new Found(document.item(), info, block));
                    }
                });
            }
        }
        return List.copyOf(found.values());
    }

    /** Nobody subscribes to a paragraph, and XPath 1.0 has no escape for a quote. */
    private static boolean isNameLike(String value) {
        return value.matches("[^'\"\\\\*]{1,60}") && value.lines().count() == 1;
    }

    @Override
    public Term filter(int number) {
        RandomGenerator random = new SplittableRandom(number);
        String quiet =
                random.nextDouble() < 10 / Math.sqrt(size) ? "" : Integer.toString(1_000_000 + random.nextInt(size));
        int form = random.nextInt(20);
        Found found = pick(random, form < 9 ? geocodes : form < 12 ? parameters : form < 14 ? areas : infos);
        Item info = found.info();
        Term sender = new Is("sender", found.alert().text("sender") + quiet);
        return switch (form) {
            case 9, 10, 11 ->
                within("info", new Is("category", info.text("category")), pair("parameter", found, quiet));
            case 12, 13 ->
                any(
                        within(
                                "info",
                                within("area", new Is("areaDesc", found.block().text("areaDesc") + quiet))),
                        all(sender, new Is("msgType", "Cancel")));
            case 14, 15 ->
                all(
                        new Is("status", "Actual"),
                        within(
                                "info",
                                new Is("event", info.text("event") + quiet),
                                best(random, "urgency", URGENCIES)));
            case 16, 17 ->
                all(sender, new IsNot("msgType", "Cancel"), within("info", within("area", new Exists("polygon"))));
            case 18 ->
                all(
                        new StartsWith("identifier", prefix(found.alert().text("identifier"), quiet)),
                        within("info", new Is("certainty", info.text("certainty"))));
            case 19 ->
                within(
                        "info",
                        new Is("senderName", info.text("senderName") + quiet),
                        new Contains("event", info.text("event").split(" ", -1)[0]));
            default ->
                within("info", best(random, "severity", SEVERITIES), within("area", pair("geocode", found, quiet)));
        };
    }

    private static Found pick(RandomGenerator random, List<Found> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Term pair(String name, Found found, String quiet) {
        return within(
                name,
                new Is("valueName", found.block().text("valueName")),
                new Is("value", found.block().text("value") + quiet));
    }

    /** The first two or more of a scale. */
    private static Term best(RandomGenerator random, String name, List<String> scale) {
        return new OneOf(name, scale.subList(0, random.nextInt(2, scale.size() + 1)));
    }

    private static String prefix(String identifier, String quiet) {
        return identifier.substring(0, Math.min(identifier.length(), PREFIX_LENGTH - quiet.length())) + quiet;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<Document> documents() {
        return files.documents();
    }

    @Override
    public String root() {
        return "alert";
    }

    @Override
    public Schemas schemas() {
        return Schemas.read(List.of(files.schema()));
    }

    @Override
    public boolean isFlat() {
        return false;
    }
}
