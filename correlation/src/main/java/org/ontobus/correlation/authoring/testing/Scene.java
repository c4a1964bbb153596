package org.ontobus.correlation.authoring.testing;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.yaml.Yaml;

/** What a test is written against, and the way in which it names types, rules and times. */
record Scene(Path file, RuleSet rules, Limits limits, Instant start, Map<EventType, Yaml> defaults) {
    private static final Instant DEFAULT_START = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T00:00:00Z");

    static Scene of(Path file, RuleSet rules, Limits limits, Map<String, Yaml> keys) {
        Map<EventType, Yaml> defaults = new LinkedHashMap<>();
        Scene scene = new Scene(file, rules, limits, DEFAULT_START, defaults).startingAt(keys.get("start"));
        if (keys.containsKey("defaults")) {
            keys.get("defaults").entries().forEach((name, values) -> {
                EventType type = values.placing(() -> rules.ontology().type(name));
                Values.row(values, type.shape(), scene);
                defaults.put(type, values);
            });
        }
        return scene;
    }

    Scene startingAt(@Nullable Yaml time) {
        if (time == null) {
            return this;
        }
        Instant instant = dateTime(time.word());
        if (instant == null) {
            throw wrongTime(time, "a dateTime, such as " + DEFAULT_START);
        }
        return new Scene(file, rules, limits, instant, defaults);
    }

    Ontology ontology() {
        return rules.ontology();
    }

    EventType type(Yaml name) {
        return name.placing(() -> ontology().type(name.word()));
    }

    String rule(Yaml name) {
        List<String> names = rules.rules().stream().map(Rule::name).toList();
        if (!names.contains(name.word())) {
            throw name.refusal(Problem.of(Code.UNKNOWN_NAME, "there is no such rule")
                    .withFound(name.word())
                    .withAllowed(Spelling.nearest(name.word(), names)));
        }
        return name.word();
    }

    /** In milliseconds since 1970. */
    long time(Yaml time) {
        Instant instant = dateTime(time.word());
        if (instant != null) {
            return instant.toEpochMilli();
        }
        try {
            Duration offset = Durations.parse(time.word().replaceFirst("^[+-]", ""));
            return start.toEpochMilli() + (time.word().startsWith("-") ? -1 : 1) * offset.toMillis();
        } catch (RefusedException e) {
            throw wrongTime(time, "a duration after the start, such as 90s or 1h30m, or a dateTime");
        }
    }

    /** As a test would most likely have it. */
    String show(long time) {
        Duration offset = Duration.ofMillis(time - start.toEpochMilli());
        return offset.abs().toDays() > 30
                ? Instant.ofEpochMilli(time).toString()
                : (offset.isNegative() ? "-" : "") + Durations.write(offset.abs());
    }

    static @Nullable Instant dateTime(String text) {
        Instant instant = Times.parse(Times.asDateTime(text));
        return instant != null && Math.abs(instant.getEpochSecond()) < LAST.getEpochSecond() ? instant : null;
    }

    private static RefusedException wrongTime(Yaml time, String allowed) {
        return time.refusal(Problem.of(Code.BAD_MANIFEST, time.name() + " is no time")
                .withFound(time.word())
                .withAllowed(allowed));
    }
}
