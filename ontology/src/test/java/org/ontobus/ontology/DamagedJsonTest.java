package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.testing.Fixtures;

/** However JSON is damaged, it is refused with a reason, or read as an event that can be written and read again. */
class DamagedJsonTest {
    private static final Ontology ONTOLOGY = Fixtures.ontology(
            Fixtures.ORDER_XSD,
            "ex:level rdfs:domain ex:Reading ; rdfs:range xsd:decimal . ex:Reading ob:context 'schema2' .",
            "{\"@context\": {\"lvl\": \"urn:ex#level\", \"in\": \"@nest\", \"uri\": \"@id\", \"kind\": \"@type\", \"l\": {\"@id\": \"urn:ex#l\", \"@container\": \"@list\"}}}");
    private static final List<String> SEEDS = Stream.of(
                    "{'@type': 'order', 'customer': 'c', 'tag': ['a'], 'line': [{'sku': 's', 'price': {'value': 1.5, 'currency': 'EUR'}}], 'extra': {'a': {'@value': 'v', '@language': 'de'}}}",
                    "{'@type': 'Reading', 'uri': 'urn:r', 'in': {'lvl': 2}, 'near': {'kind': 'Reading', 'lvl': [1]}}",
                    "{'@context': {'@vocab': 'urn:ex#', 'a': {'@id': 'urn:a', '@type': '@id', '@context': {'b': 'urn:b'}}}, '@type': 'Reading', 'a': {'b': {'@value': '1', '@type': 'urn:t'}}}",
                    "[{'specversion': '1.0', 'id': 'i', 'source': 's', 'type': 'order', 'time': '2030-01-01T00:00:00Z', 'data': {'customer': 'c'}}]")
            .map(text -> text.replace('\'', '"'))
            .toList();
    private static final List<String> KEYS = List.of(
            "@id",
            "@type",
            "@value",
            "@language",
            "@context",
            "@graph",
            "@list",
            "@nest",
            "@base",
            "@vocab",
            "@other",
            "value",
            "data",
            "data_base64",
            "a b",
            "a:b",
            "_:b",
            "urn:k",
            "l",
            "in",
            "order",
            "timestamp");
    private static final List<Json> VALUES = JsonInput.read(
            "null true 7 1e400 -0 NaN \"\" \"a b\" \"urn:x\" \"_:b\" \"@id\" \"order\" \"<a\" [] [[]] [null] [1,[2]] {} {\"@id\":\"urn:r\"} {\"@value\":null}",
            Limits.DEFAULT);

    private final Random random = new Random(7);

    @Test
    void nothingButARefusalIsThrown() {
        int accepted = 0;
        for (int i = 0; i < 2400; i++) {
            String text = damaged(JsonInput.one(SEEDS.get(i % SEEDS.size()), Limits.DEFAULT))
                    .toString();
            List<Event> events = new ArrayList<>();
            Throwable thrown = catchThrowable(
                    () -> events.addAll(Fixtures.reader(ONTOLOGY).read(text).events()));
            assertThat(thrown == null || thrown instanceof RefusedException)
                    .as("%s: %s", text, thrown)
                    .isTrue();
            for (Event event : events) {
                assertThat(catchThrowable(() -> FormatsPropertyTest.assertWrittenAsItsGraph(event)))
                        .as(text)
                        .matches(fault -> fault == null || fault instanceof RefusedException);
                accepted++;
            }
        }
        assertThat(accepted).isGreaterThan(400);
    }

    private Json damaged(Json json) {
        String key =
                !json.key().isEmpty() && random.nextInt(16) == 0 ? KEYS.get(random.nextInt(KEYS.size())) : json.key();
        Json value = !key.isEmpty() && random.nextInt(16) == 0 ? VALUES.get(random.nextInt(VALUES.size())) : json;
        return new Json(
                value.kind(),
                key,
                value.text(),
                value.children().stream().map(this::damaged).toList(),
                1);
    }
}
