package org.ontobus.correlation.authoring.testing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.yaml.Yaml;

/** What must hold of one derived event. */
final class Expected {
    private static final List<String> KEYS =
            List.of("type", "values", "matches", "at", "until", "causes", "rule", "notBefore", "by", "times", "name");
    private static final int MAX_TIMES = 10_000;

    final int line;
    final EventType type;
    final int times;
    final @Nullable String name;

    /** The times at which the test's clock must stop for a look. */
    final List<Long> looks = new ArrayList<>();

    private final Scene scene;
    private final List<Check> checks = new ArrayList<>();

    private interface Check {
        /** {@code labels} says what the test calls the event with an identity. */
        List<String> differences(Outcome outcome, UnaryOperator<String> labels);
    }

    /** {@code names} are those of the inputs, and of the events that are expected before it. */
    Expected(Yaml written, Scene scene, Set<String> names) {
        this.scene = scene;
        Map<String, Yaml> keys = written.isText() ? Map.of() : written.entries(KEYS);
        line = written.line();
        type = scene.type(written.isText() ? written : written.required("type"));
        times = keys.containsKey("times") ? keys.get("times").count() : 1;
        name = keys.containsKey("name") ? keys.get("name").word() : null;
        if (times == 0 || times > MAX_TIMES) {
            throw written.wrong("times must be from 1 to " + MAX_TIMES + "; what is not listed is not expected");
        }
        keys.forEach((key, value) -> {
            switch (key) {
                case "values" -> expectValues(value);
                case "matches" -> expectMatch(value);
                case "at" -> expectTime(value, Event::start);
                case "until" -> expectTime(value, Event::end);
                case "causes" -> expectCauses(value, names);
                case "rule" -> expectSame(key, scene.rule(value), (outcome, labels) -> outcome.rule());
                case "notBefore" ->
                    expectHeard(scene.time(value) - 1, false, "notBefore: it was published before " + value.word());
                case "by" -> expectHeard(scene.time(value), true, "by: it was not published by " + value.word());
                default -> {}
            }
        });
    }

    boolean hasType(Outcome outcome) {
        return outcome.event().types().contains(type);
    }

    List<String> differences(Outcome outcome, UnaryOperator<String> labels) {
        if (!hasType(outcome)) {
            return List.of("type: expected " + type.name() + ", but found "
                    + outcome.event().type().name());
        }
        return checks.stream()
                .flatMap(check -> check.differences(outcome, labels).stream())
                .toList();
    }

    static Set<String> known(Yaml written, Set<String> names) {
        Set<String> known = new TreeSet<>();
        for (Yaml name : written.items()) {
            if (!names.contains(name.word())) {
                throw name.refusal(Problem.of(Code.UNKNOWN_NAME, "nothing before it in the test has this name")
                        .withFound(name.word())
                        .withAllowed(Spelling.nearest(name.word(), names)));
            }
            known.add(name.word());
        }
        return known;
    }

    static boolean isCount(Yaml written) {
        return written.isText() && written.word().matches("\\d+");
    }

    private void expectValues(Yaml written) {
        refuseIdle(written, 0);
        Map<String, Object> row = Values.row(written, type.shape(), scene);
        checks.add((outcome, labels) ->
                Values.differences(row, outcome.event().root().children(), "", scene));
    }

    private void refuseIdle(Yaml value, int depth) {
        if ("".equals(value.bare())
                || (!value.isText() && !value.isList() && value.entries().isEmpty())) {
            throw value.wrong(value.name() + " checks nothing; give it a value, or null if it must be absent");
        } else if (!value.isText() && depth <= scene.limits().eventDepth()) {
            (value.isList() ? value.items() : value.entries().values()).forEach(each -> refuseIdle(each, depth + 1));
        }
    }

    private void expectMatch(Yaml selector) {
        Filter filter =
                selector.placing(() -> new Filters(scene.ontology(), scene.limits()).selector(type, selector.word()));
        if (!filter.warnings().isEmpty()) {
            throw selector.refusal(filter.warnings().get(0));
        }
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add(selector.word(), filter);
        checks.add((outcome, labels) -> {
            List<String> failures = new ArrayList<>();
            boolean matches = !index.match(
                            new Candidate(outcome.event()), (unused, reason) -> failures.add("matches: " + reason))
                    .isEmpty();
            return matches || !failures.isEmpty()
                    ? failures
                    : List.of("matches: it is not true that " + selector.word());
        });
    }

    private void expectTime(Yaml time, Function<Event, Instant> of) {
        expectSame(
                time.name(),
                scene.show(scene.time(time)),
                (outcome, labels) -> scene.show(of.apply(outcome.event()).toEpochMilli()));
    }

    private void expectCauses(Yaml causes, Set<String> names) {
        if (isCount(causes)) {
            expectSame(
                    "causes",
                    causes.count(),
                    (outcome, labels) -> outcome.causes().size());
        } else {
            expectSame(
                    "causes",
                    known(causes, names),
                    (outcome, labels) ->
                            outcome.causes().stream().map(labels).collect(Collectors.toCollection(TreeSet::new)));
        }
    }

    private void expectHeard(long look, boolean heard, String otherwise) {
        looks.add(look);
        checks.add((outcome, labels) -> (outcome.heard() <= look) == heard ? List.of() : List.of(otherwise));
    }

    private void expectSame(String key, Object expected, BiFunction<Outcome, UnaryOperator<String>, Object> of) {
        checks.add((outcome, labels) -> {
            Object found = of.apply(outcome, labels);
            return found.equals(expected)
                    ? List.of()
                    : List.of(key + ": expected " + expected + ", but found " + found);
        });
    }
}
