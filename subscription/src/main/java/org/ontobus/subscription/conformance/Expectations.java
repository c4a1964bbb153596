package org.ontobus.subscription.conformance;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.yaml.Yaml;

/** What must hold of some events: all those of an input together, or one of them. */
final class Expectations {
    static final List<String> KEYS = List.of("graph", "contains", "types", "notTypes", "matches", "time");

    /** Turtle ends in a full stop, so this is never a graph itself. */
    private static final Pattern GRAPH_FILE = Pattern.compile("(?i)[^\\n<\"]*\\.(ttl|nt|rdf|xml|jsonld|json)");

    private final Setting setting;
    private final List<Function<List<Event>, List<String>>> checks = new ArrayList<>();

    Expectations(Map<String, Yaml> keys, Setting setting) {
        this.setting = setting;
        keys.forEach((key, value) -> {
            switch (key) {
                case "graph" -> expectGraph(value, true);
                case "contains" -> expectGraph(value, false);
                case "types" -> expectTypes(value, true);
                case "notTypes" -> expectTypes(value, false);
                case "matches" -> expectMatches(value);
                case "time" -> expectTime(value);
                default -> {}
            }
        });
    }

    List<String> check(List<Event> events) {
        return checks.stream().flatMap(check -> check.apply(events).stream()).toList();
    }

    private void expectGraph(Yaml written, boolean whole) {
        RdfInput input =
                GRAPH_FILE.matcher(written.word()).matches() ? fromFile(setting.file(written)) : inline(written);
        if (input.statements().isEmpty()) {
            throw written.wrong(written.name() + " holds no statement");
        }
        Set<Triple> expected = new LinkedHashSet<>();
        input.statements()
                .forEach(each -> expected.add(
                        Triple.create(each.subject(), NodeFactory.createURI(each.predicate()), each.object())));
        Map<String, String> prefixes = new TreeMap<>(setting.prefixes);
        prefixes.putAll(input.prefixes());
        checks.add(events -> {
            Set<Triple> found = new LinkedHashSet<>();
            events.forEach(event -> event.graph().find().forEach(found::add));
            Triples wanted = new Triples(expected);
            Triples actual = new Triples(found);
            return switch (GraphMatch.of(wanted, actual, whole)) {
                case SAME -> List.of();
                case UNDECIDED ->
                    List.of(written.name()
                            + ": too many blank nodes look alike to compare the graphs; give some their IRIs");
                case DIFFERENT ->
                    Case.under(
                            written.name() + ": (- expected, + found)",
                            new GraphDifference(wanted, actual, prefixes).lines(whole));
            };
        });
    }

    private RdfInput fromFile(Path file) {
        try {
            return parse(Yaml.text(file));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file.toString()));
        }
    }

    private RdfInput inline(Yaml written) {
        try {
            return parse(written.text());
        } catch (RefusedException e) {
            throw e.map(problem -> problem.at(written.firstLine() + Math.max(problem.line() - 1, 0)));
        }
    }

    /** The prefixes go on the first line, so that the lines stay as the user counts them. */
    private RdfInput parse(String text) {
        Syntax syntax = Syntax.detect(text);
        StringBuilder declared = new StringBuilder();
        if (syntax == Syntax.TURTLE) {
            setting.prefixes.forEach((prefix, stem) -> declared.append("@prefix " + prefix + ": <" + stem + "> . "));
        }
        // What JSON-LD leaves out would go unchecked.
        return RdfInput.parse(declared + text, syntax, Limits.DEFAULT, warning -> {
            throw new RefusedException(warning);
        });
    }

    private void expectTypes(Yaml written, boolean present) {
        List<EventType> types = written.someItems().stream().map(setting::type).toList();
        checks.add(events -> {
            List<EventType> had = events.stream()
                    .flatMap(event -> event.types().stream())
                    .distinct()
                    .toList();
            List<EventType> wrong =
                    types.stream().filter(type -> had.contains(type) != present).toList();
            return wrong.isEmpty()
                    ? List.of()
                    : List.of(written.name() + (present ? ": expected " : ": expected no ") + names(wrong)
                            + ", but the types are " + names(had));
        });
    }

    private void expectMatches(Yaml written) {
        if (setting.subscriptionIds.isEmpty()) {
            throw written.wrong("the manifest has no subscriptions to match");
        }
        Set<String> expected = new TreeSet<>();
        for (Yaml id : written.items()) {
            if (!setting.subscriptionIds.contains(id.word())) {
                throw id.refusal(Problem.of(Code.BAD_MANIFEST, "the manifest has no such subscription")
                        .withFound(id.word())
                        .withAllowed(Spelling.nearest(id.word(), setting.subscriptionIds)));
            }
            expected.add(id.word());
        }
        checks.add(events -> {
            List<String> differences = new ArrayList<>();
            Set<String> found = new TreeSet<>();
            for (Event event : events) {
                setting.subscriptions
                        .match(
                                new Candidate(event),
                                (row, reason) ->
                                        differences.add("matches: the filter of " + row.id() + " failed: " + reason))
                        .forEach(row -> found.add(row.id()));
            }
            if (!found.equals(expected)) {
                differences.add("matches: expected " + expected + ", but found " + found);
            }
            return differences;
        });
    }

    private void expectTime(Yaml written) {
        Instant time = Setting.instant(written);
        checks.add(events -> events.stream()
                .map(Event::start)
                .filter(start -> !start.equals(time))
                .distinct()
                .map(start -> "time: expected " + time + ", but found " + start)
                .toList());
    }

    private static String names(List<EventType> types) {
        return types.stream().map(EventType::name).collect(joining(", "));
    }
}
