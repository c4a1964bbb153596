package org.ontobus.correlation.authoring.testing;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.deriving.Deriver;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.yaml.Yaml;

/** Reads what a test is {@code given} into steps, so that a wrong input is an error and never passes for a quiet rule. */
final class Inputs {
    private static final List<String> KINDS = List.of("type", "file", "text", "heartbeat", "silence", "unsilence");
    private static final Map<String, List<String>> KEYS = Map.of(
            "type", List.of("values", "at", "until", "arrives", "from", "name", "times", "every"),
            "file", List.of("arrives", "from", "name", "times", "every"),
            "text", List.of("arrives", "from", "name", "times", "every"),
            "heartbeat", List.of("at", "arrives", "times", "every"),
            "silence", List.of("at", "rule", "name"),
            "unsilence", List.of("at"));
    private static final List<String> ALL_KEYS = Stream.concat(
                    KINDS.stream(), KEYS.values().stream().flatMap(List::stream))
            .distinct()
            .toList();
    private static final int MAX_STEPS = 200_000;

    final List<Step> steps = new ArrayList<>();
    final Set<String> names = new TreeSet<>();

    private final Scene scene;
    private final Deriver deriver;
    private final EventReader reader;
    private long now;
    private long minted;

    /** One time of an input that may repeat. */
    private record Turn(Yaml written, Map<String, Yaml> keys, String kind, long base, long shift) {
        long time(String key, long otherwise, Scene scene) {
            Yaml time = keys.get(key);
            return time == null ? otherwise : scene.time(time) + shift;
        }

        String label() {
            Yaml name = keys.get("name");
            return name == null ? "line " + written.line() : name.word();
        }
    }

    Inputs(Yaml given, Scene scene) {
        this.scene = scene;
        deriver = new Deriver(scene.ontology(), scene.limits());
        reader = new EventReader(
                scene.ontology(), scene.limits(), () -> Instant.ofEpochMilli(now), () -> new UUID(0, ++minted));
        now = scene.start().toEpochMilli();
        List<Turn> repeating = new ArrayList<>();
        for (Yaml each : given.someItems()) {
            Yaml input = each.called("an input");
            if (input.entries(ALL_KEYS).containsKey("times")) {
                repeating.addAll(turns(input, repeating.size()));
            } else {
                interleave(repeating);
                add(turns(input, 0).get(0));
            }
        }
        interleave(repeating);
    }

    private void interleave(List<Turn> turns) {
        turns.stream()
                .sorted(Comparator.comparingLong(
                        turn -> turn.time("arrives", turn.time("until", turn.base + turn.shift, scene), scene)))
                .forEach(this::add);
        turns.clear();
    }

    private List<Turn> turns(Yaml input, int pending) {
        Map<String, Yaml> keys = input.entries();
        List<String> kinds = KINDS.stream().filter(keys::containsKey).toList();
        if (kinds.size() != 1) {
            throw input.refusal(Problem.of(Code.BAD_MANIFEST, "an input has just one of these keys")
                    .withAllowed(String.join(", ", KINDS)));
        }
        String kind = kinds.get(0);
        keys.forEach((key, value) -> {
            if (!key.equals(kind) && !requireNonNull(KEYS.get(kind)).contains(key)) {
                throw value.refusal(Problem.of(Code.BAD_MANIFEST, key + " does not go with " + kind)
                        .withAllowed(String.join(", ", requireNonNull(KEYS.get(kind)))));
            }
        });
        if (keys.containsKey("name")) {
            names.add(keys.get("name").word());
        }
        if (keys.containsKey("every") && !keys.containsKey("times")) {
            throw input.wrong("every needs times, which says how often");
        }
        int times = keys.containsKey("times") ? keys.get("times").count() : 1;
        if (times == 0 || steps.size() + pending + times > MAX_STEPS) {
            throw input.wrong("times must be at least 1, and a test may have " + MAX_STEPS + " inputs");
        }
        long every = keys.containsKey("every") ? duration(keys.get("every")).toMillis() : 0;
        Yaml first = keys.getOrDefault("at", keys.get("arrives"));
        long base = first == null ? now : scene.time(first);
        return IntStream.range(0, times)
                .mapToObj(i -> new Turn(input, keys, kind, base, i * every))
                .toList();
    }

    private void add(Turn turn) {
        Yaml what = turn.written.required(turn.kind);
        long at = turn.base + turn.shift;
        switch (turn.kind) {
            case "type" -> imitate(turn, scene.type(what), turn.keys.get("from"));
            case "heartbeat" -> imitate(turn, scene.ontology().type(Names.CORE + "Heartbeat"), what);
            case "text" -> document(turn, () -> what.placing(() -> reader.read(what.text())));
            case "file" -> {
                List<Path> files = Folders.list(what.path(scene.file()));
                if (files.isEmpty()) {
                    throw what.wrong("the folder holds no file");
                }
                files.forEach(file -> document(turn, () -> read(file)));
            }
            case "silence" -> {
                what.entries(List.of("where", "for"));
                steps.add(new Step.Silence(
                        arrive(turn, at),
                        turn.label(),
                        silenced(turn),
                        what.required("where").word(),
                        duration(what.required("for"))));
            }
            default -> {
                if (steps.stream()
                        .noneMatch(step ->
                                step instanceof Step.Silence && step.label().equals(what.word()))) {
                    throw what.refusal(Problem.of(Code.UNKNOWN_NAME, "no silence before it has this name")
                            .withFound(what.word()));
                }
                steps.add(new Step.Unsilence(arrive(turn, at), turn.label(), what.word()));
            }
        }
    }

    private void imitate(Turn turn, EventType type, @Nullable Yaml from) {
        long start = turn.base + turn.shift;
        long end = turn.time("until", start, scene);
        if (end < start) {
            throw turn.written.wrong("the event ends before it begins");
        }
        Map<String, Object> values = new LinkedHashMap<>();
        for (int i = type.lineage().size() - 1; i >= 0; i--) {
            Yaml defaults = scene.defaults().get(type.lineage().get(i));
            if (defaults != null) {
                values.putAll(Values.row(defaults, type.shape(), scene));
            }
        }
        if (turn.keys.containsKey("values")) {
            values.putAll(Values.row(turn.keys.get("values"), type.shape(), scene));
        }
        Finding finding = new Finding(type.iri(), values, end, start, end, List.of());
        String publisher = from == null ? null : from.word();
        arrive(turn, turn.time("arrives", Math.max(now, end), scene));
        publish(turn, from, turn.written.placing(() -> deriver.imitate(publisher, finding, reader)));
    }

    private void document(Turn turn, Supplier<EventReader.Result> read) {
        // One with no time of its own takes that of its arrival.
        arrive(turn, turn.time("arrives", Math.max(now, turn.base + turn.shift), scene));
        publish(turn, turn.keys.get("from"), read.get());
    }

    private void publish(Turn turn, @Nullable Yaml from, EventReader.Result result) {
        for (Event event : result.events()) {
            now = turn.keys.containsKey("arrives")
                    ? now
                    : Math.max(now, event.end().toEpochMilli());
            steps.add(new Step.Publication(now, turn.label(), from == null ? "anonymous" : from.word(), event));
        }
    }

    private long arrive(Turn turn, long time) {
        if (time < now && !steps.isEmpty()) {
            throw turn.written.wrong("the input arrives at %s, but the one before it at %s; list them as they arrive"
                    .formatted(scene.show(time), scene.show(now)));
        }
        now = time;
        return time;
    }

    private EventReader.Result read(Path file) {
        try {
            return reader.read(Folders.read(file, scene.limits().eventBytes() + 1));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file.toString()));
        }
    }

    private String silenced(Turn turn) {
        if (turn.keys.containsKey("rule")) {
            return scene.rule(turn.keys.get("rule"));
        }
        List<Rule> rules = scene.rules().rules().stream()
                .filter(rule -> rule.file().extension().equals("incidents"))
                .toList();
        if (rules.size() != 1) {
            throw turn.written.wrong(
                    rules.isEmpty()
                            ? "only an .incidents rule has silences"
                            : "several rules have silences, so the key rule is required");
        }
        return rules.get(0).name();
    }

    private static Duration duration(Yaml written) {
        return written.placing(() -> Durations.parse(written.word()));
    }
}
