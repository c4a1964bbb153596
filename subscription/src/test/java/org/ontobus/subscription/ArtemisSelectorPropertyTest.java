package org.ontobus.subscription;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.selector.filter.BooleanExpression;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.filter.Filterable;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.testing.Fixtures;

/** Holds selectors, through the index, against Artemis' own evaluator: on an event's values, and on a message's properties. */
class ArtemisSelectorPropertyTest {
    private static final Ontology ONTOLOGY = Fixtures.ontology("""
            ex:Row a owl:Class . ex:i rdfs:domain ex:Row . ex:j rdfs:domain ex:Row . ex:d rdfs:domain ex:Row .
            ex:s rdfs:domain ex:Row . ex:t rdfs:domain ex:Row . ex:b rdfs:domain ex:Row .
            ex:s rdfs:range xsd:string . ex:t rdfs:range xsd:string .""");
    private static final List<String> WORDS = List.of("", "a", "ab", "abc", "b", "a_c", "a%", "é", "1");

    private final Random random = new Random(4);

    private record Message(Map<String, Object> properties) implements Filterable {
        @Override
        public <T> T getBodyAs(Class<T> type) {
            return null;
        }

        @Override
        public Object getProperty(SimpleString name) {
            return properties.get(name.toString());
        }

        @Override
        public Object getLocalConnectionId() {
            return null;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Row", "BaseEvent"})
    void agreesOnEverySelector(String type) throws FilterException {
        Filters filters = new Filters(ONTOLOGY, Limits.DEFAULT);
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        Map<String, BooleanExpression> references = new LinkedHashMap<>();
        while (references.size() < 3000) {
            String selector = logic(2);
            references.put(selector, SelectorParser.parse(selector));
            index.add(selector, filters.selector(ONTOLOGY.type(type), selector));
        }
        for (int round = 0; round < 150; round++) {
            Map<String, Object> values = values();
            Candidate candidate = new Candidate(event(values), "", type.equals("Row") ? name -> null : values::get);
            List<String> matches = index.match(candidate, (selector, reason) -> fail(selector + ": " + reason));
            Set<String> matched = new HashSet<>(matches);
            assertThat(matches).hasSameSizeAs(matched);
            for (Map.Entry<String, BooleanExpression> reference : references.entrySet()) {
                if (matched.contains(reference.getKey()) != reference.getValue().matches(new Message(values))) {
                    fail("%s on %s: we say %s", reference.getKey(), values, matched.contains(reference.getKey()));
                }
            }
        }
    }

    private Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>(Map.of(
                "i",
                random.nextInt(6),
                "j",
                random.nextLong(-2, 3),
                "d",
                random.nextInt(-4, 12) / 2.0,
                "s",
                pick(WORDS),
                "t",
                pick(WORDS),
                "b",
                random.nextBoolean()));
        List.of("i", "d", "s", "b")
                .forEach(name -> values.compute(name, (key, value) -> random.nextInt(4) == 0 ? null : value));
        return values;
    }

    private static Event event(Map<String, Object> values) {
        return Fixtures.event(
                ONTOLOGY,
                Fixtures.PREFIXES
                        + values.entrySet().stream()
                                .map(value -> "ex:" + value.getKey() + " "
                                        + (value.getValue() instanceof String text
                                                ? "'" + text + "'"
                                                : value.getValue()))
                                .collect(joining(" ; ", "[] a ex:Row ; ", " .")));
    }

    private String logic(int depth) {
        return switch (depth == 0 ? 9 : random.nextInt(6)) {
            case 0, 1 -> "(" + logic(depth - 1) + " AND " + logic(depth - 1) + ")";
            case 2 -> "(" + logic(depth - 1) + " or " + logic(depth - 1) + ")";
            case 3 -> "NOT (" + logic(depth - 1) + ")";
            default -> test();
        };
    }

    /** Only i, d, s and b can be null, and they stand on the left: on the right, Artemis takes a null to be unequal, not unknown. */
    private String test() {
        String not = pick(List.of(" ", " NOT "));
        String order = pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= "));
        String equality = pick(List.of(" = ", " <> "));
        return switch (random.nextInt(11)) {
            case 0, 1 -> pick(List.of("i", "j", "d")) + order + number();
            case 2 ->
                pick(List.of("i + j", "d * 2 - j", "-i", "i / 2", "i % 4", "i", "d"))
                        + order
                        + pick(List.of("j", "j + 1", number()));
            case 3 -> "s" + equality + pick(List.of("t", word()));
            case 4 -> pick(List.of("i", "d", "i * j")) + not + "BETWEEN " + number() + " AND " + number();
            case 5 -> pick(List.of("s", "t", "i")) + not + "IN (" + word() + ", " + word() + ")";
            case 6 ->
                pick(List.of("s", "t", "i")) + not + "LIKE "
                        + pick(List.of(
                                "'a%'",
                                "'ab'", "'%'", "'a_%'", "'%c'", "'_'", "'a!_%' ESCAPE '!'", "'a!%' ESCAPE '!'"));
            case 7 -> pick(List.of("i", "s", "b", "nobody", "i + d")) + " IS" + not + "NULL";
            case 8 -> pick(List.of("b", "b = TRUE", "b <> false", "TRUE", "FALSE"));
            case 9 -> "s" + order + number();
            default -> pick(List.of("i", "b")) + equality + word();
        };
    }

    private String number() {
        return pick(List.of("0", "1", "2", "3", "-1", "2.5", "2.0", "1e0", ".5", "0x2", "03", "4L"));
    }

    private String word() {
        return "'" + pick(WORDS) + "'";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
