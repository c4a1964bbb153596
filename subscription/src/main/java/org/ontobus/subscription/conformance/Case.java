package org.ontobus.subscription.conformance;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.yaml.Yaml;

/** One input, and what must become of it. */
@ApiStatus.Internal
public final class Case {
    private static final List<String> OUTCOMES = Stream.concat(
                    Expectations.KEYS.stream(), Stream.of("events", "warnings"))
            .toList();
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "input", "text", "topic", "contentType", "refused"), OUTCOMES.stream())
            .toList();

    private final Setting setting;
    private final String name;
    private final int line;
    private final Function<EventReader, EventReader.Result> input;
    private final @Nullable ExpectedProblem refusal;
    private final List<Function<EventReader.Result, List<String>>> checks = new ArrayList<>();

    Case(Yaml written, Setting setting) {
        Map<String, Yaml> keys = written.entries(KEYS);
        this.setting = setting;
        this.line = written.line();
        this.input = input(written, setting);
        this.name = (keys.containsKey("name") || keys.containsKey("text")
                        ? written.required("name")
                        : written.required("input"))
                .word();
        this.refusal = keys.containsKey("refused") ? ExpectedProblem.of(keys.get("refused")) : null;
        boolean expectsEvents = !Collections.disjoint(keys.keySet(), OUTCOMES);
        if (refusal == null && !expectsEvents) {
            throw written.refusal(Problem.of(Code.BAD_MANIFEST, "the case expects nothing")
                    .withAllowed(String.join(", ", OUTCOMES) + ", refused"));
        }
        if (refusal != null && expectsEvents) {
            throw written.wrong("a refused input has no events, so the case can expect nothing else");
        }
        Expectations ofAll = new Expectations(keys, setting);
        checks.add(result -> ofAll.check(result.events()));
        if (keys.containsKey("events")) {
            expectEvents(keys.get("events"));
        }
        if (keys.containsKey("warnings")) {
            List<ExpectedProblem> warnings = keys.get("warnings").items().stream()
                    .map(ExpectedProblem::of)
                    .toList();
            checks.add(result -> ExpectedProblem.checkWarnings(warnings, result.warnings()));
        }
    }

    public String name() {
        return name;
    }

    /** Where it starts in its manifest. */
    public int line() {
        return line;
    }

    /** Reads the input, and returns lines that say how the outcome differs from what is expected; none if it passes. */
    public List<String> run() {
        return differences().stream().map(Problem::printable).toList();
    }

    private List<String> differences() {
        EventReader.Result result;
        try {
            result = input.apply(setting.reader());
        } catch (RefusedException refused) {
            if (refusal != null && refused.problems().stream().anyMatch(refusal::fits)) {
                return List.of();
            }
            return under(
                    refusal == null
                            ? "the input is refused:"
                            : "refused: expected " + refusal + ", but the reasons are:",
                    refused.problems().stream().map(Problem::toString).toList());
        }
        if (refusal != null) {
            return List.of(
                    "refused: expected " + refusal + ", but the input is accepted, as " + names(result.events()));
        }
        return checks.stream().flatMap(check -> check.apply(result).stream()).toList();
    }

    /** The lines indented under a heading, or nothing if there are none. */
    static List<String> under(String heading, List<String> lines) {
        return lines.isEmpty()
                ? lines
                : Stream.concat(Stream.of(heading), lines.stream().map(each -> "  " + each))
                        .toList();
    }

    private static Function<EventReader, EventReader.Result> input(Yaml written, Setting setting) {
        Map<String, Yaml> keys = written.entries();
        if (keys.containsKey("input") == keys.containsKey("text")) {
            throw written.wrong("a case has either input, which names a file, or text, which is the document itself");
        }
        EventType topic = keys.containsKey("topic") ? setting.type(keys.get("topic")) : setting.ontology.baseEvent();
        Yaml stated = keys.get("contentType");
        String contentType = stated == null ? null : stated.word();
        if (stated != null) {
            stated.placing(() -> Optional.ofNullable(Syntax.of(stated.word())));
        }
        if (keys.containsKey("text")) {
            String text = written.required("text").text();
            return reader -> reader.read(text, contentType, topic);
        }
        // Read now, so that a file which cannot be read never passes for a refused event.
        byte[] document = Folders.read(setting.file(written.required("input")), Limits.DEFAULT.eventBytes() + 1);
        return reader -> reader.read(document, contentType, topic);
    }

    private void expectEvents(Yaml events) {
        List<Expectations> each = events.isText()
                ? List.of()
                : events.someItems().stream().map(this::ofOneEvent).toList();
        int count = events.isText() ? events.count() : each.size();
        checks.add(result -> {
            List<Event> made = result.events();
            if (made.size() != count) {
                return List.of("events: expected " + count + ", but found " + made.size() + ": " + names(made));
            }
            return IntStream.range(0, each.size())
                    .boxed()
                    .flatMap(i -> under("event " + (i + 1) + ":", each.get(i).check(List.of(made.get(i)))).stream())
                    .toList();
        });
    }

    /** A bare name stands for the event's type. */
    private Expectations ofOneEvent(Yaml event) {
        return new Expectations(event.isText() ? Map.of("types", event) : event.entries(Expectations.KEYS), setting);
    }

    private static String names(List<Event> events) {
        return events.stream().map(event -> event.type().name()).collect(joining(", "));
    }
}
