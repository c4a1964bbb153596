package org.ontobus.correlation.authoring.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.yaml.Yaml;

/** Timed inputs, and all that the rules must derive from them. */
public final class RuleTest {
    private static final List<String> KEYS =
            List.of("name", "start", "given", "expect", "anyOrder", "ignore", "late", "stop");

    private final String name;
    private final int line;
    private final Scene scene;
    private final List<Step> steps;
    private final List<Expected> expected = new ArrayList<>();
    private final List<EventType> ignored;
    private final boolean anyOrder;
    private final @Nullable Long stop;
    private final @Nullable Set<String> lateNames;
    private final int lateCount;

    RuleTest(Yaml written, Scene shared) {
        Map<String, Yaml> keys = written.entries(KEYS);
        name = written.required("name").word();
        line = written.line();
        scene = shared.startingAt(keys.get("start"));
        Inputs inputs = new Inputs(written.required("given"), scene);
        steps = inputs.steps;
        ignored = keys.containsKey("ignore")
                ? keys.get("ignore").someItems().stream().map(scene::type).toList()
                : List.of();
        anyOrder = keys.containsKey("anyOrder") && flag(keys.get("anyOrder"));
        stop = keys.containsKey("stop") ? scene.time(keys.get("stop")) : null;
        if (stop != null && stop < steps.get(steps.size() - 1).arrives()) {
            throw written.required("stop").wrong("the clock stops before the last input has arrived");
        }
        Yaml late = keys.get("late");
        lateNames = late == null || Expected.isCount(late) ? null : Expected.known(late, inputs.names);
        lateCount = late != null && Expected.isCount(late) ? late.count() : 0;
        expect(written.required("expect"), new TreeSet<>(inputs.names));
        if (expected.isEmpty() && !ignored.isEmpty() && ignoresAll()) {
            throw written.required("ignore")
                    .wrong("the test ignores all that its rules can derive, so it checks nothing");
        }
    }

    public String name() {
        return name;
    }

    /** Where it starts in its file. */
    public int line() {
        return line;
    }

    /** Returns lines that say how the outcome differs from what is expected; none if it passes. */
    public List<String> run() {
        TestRun run = new TestRun(
                scene,
                steps,
                expected.stream().flatMap(each -> each.looks.stream()).toList(),
                stop);
        List<Outcome> found = run.derived.stream()
                .filter(outcome -> Collections.disjoint(outcome.event().types(), ignored))
                .toList();
        Pairing pairing = new Pairing(expected, found, run.labels, scene);
        List<String> differences = new ArrayList<>(run.faults);
        differences.addAll(anyOrder ? pairing.inAnyOrder() : pairing.inOrder());
        Set<String> late = run.late.keySet().stream()
                .map(id -> run.labels.getOrDefault(id, id))
                .collect(Collectors.toCollection(TreeSet::new));
        if (lateNames != null ? !lateNames.equals(late) : lateCount != run.late.size()) {
            differences.add("late: expected " + (lateNames != null ? lateNames : lateCount) + ", but found "
                    + (lateNames != null ? late : run.late.size()));
            run.late.entrySet().stream()
                    .limit(TestRun.MAX_FAULTS)
                    .forEach(each -> differences.add(
                            "  " + run.labels.getOrDefault(each.getKey(), each.getKey()) + ": " + each.getValue()));
        }
        return differences.stream().map(Problem::printable).toList();
    }

    private void expect(Yaml written, Set<String> names) {
        if (written.isText() && written.word().matches("(?i)nothing|none")) {
            return;
        }
        for (Yaml item : written.items()) {
            Expected each = new Expected(item.called("an expected event"), scene, names);
            expected.addAll(Collections.nCopies(each.times, each));
            if (each.name != null) {
                names.add(each.name);
            }
        }
    }

    private boolean ignoresAll() {
        return scene.rules().rules().stream()
                .flatMap(rule -> rule.outputs().stream())
                .allMatch(output -> ignored.stream().anyMatch(scene.ontology().type(output.type())::isA));
    }

    private static boolean flag(Yaml written) {
        if (!written.word().matches("true|false")) {
            throw written.refusal(Problem.of(Code.BAD_MANIFEST, written.name() + " is true or false")
                    .withFound(written.word()));
        }
        return written.word().equals("true");
    }
}
