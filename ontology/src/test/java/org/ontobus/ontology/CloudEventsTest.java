package org.ontobus.ontology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

class CloudEventsTest {
    private static final Ontology SHOP = ontology(ORDER_XSD, """
            shop:order ob:cloudEventType 'com.shop.order.placed' . ex:level rdfs:domain ex:Reading .""");

    private static String envelope(String type, String more) {
        return "{\"id\": \"e1\", \"source\": \"/till/4\", \"type\": \"" + type + "\",\n" + more
                + ",\n\"specversion\": \"1.0\"}";
    }

    private static String placed(String more) {
        return envelope("com.shop.order.placed", more);
    }

    static Stream<String> data() {
        String xml = order("", "<customer>Zoë</customer>");
        return Stream.of(
                "\"data\": {\"customer\": \"Zoë\"}",
                "\"datacontenttype\": \"application/vnd.shop+json\", \"data\": [{\"customer\": \"Zoë\"}]",
                "\"data\": \"{\\\"customer\\\": \\\"Zoë\\\"}\"",
                "\"data\": {\"@context\": {\"@vocab\": \"urn:shop#\"}, \"customer\": \"Zoë\"}",
                "\"datacontenttype\": \"text/xml\", \"data\": \"" + xml + "\"",
                "\"datacontenttype\": \"text/turtle\", \"data\": \"[] <urn:shop#customer> 'Zoë' .\"",
                "\"data\": null, \"data_base64\": \""
                        + Base64.getEncoder().encodeToString("{\"customer\": \"Zoë\"}".getBytes(UTF_8)) + "\"",
                "\"datacontenttype\": \"text/xml; charset=iso-8859-1\", \"data_base64\": \""
                        + Base64.getEncoder().encodeToString(xml.getBytes(StandardCharsets.ISO_8859_1)) + "\"");
    }

    @ParameterizedTest
    @MethodSource("data")
    void theDataIsTheEventInAnyForm(String data) {
        EventReader.Result result = reader(SHOP).read(placed(data));

        assertThat(result.warnings()).isEmpty();
        assertThat(result.mediaType()).isEqualTo("application/cloudevents+json");
        assertThat(Format.JSONLD.write(result.events().get(0)))
                .contains("\"@type\":\"order\",\"customer\":\"Zoë\",\"publisher\":\"/till/4\",\"cloudEvent\":{");
    }

    @Test
    void theAttributesGiveIdPublisherAndTimeAndAreAllKept() {
        Event event = event(
                SHOP,
                envelope(
                        "Reading",
                        "\"time\": \"2030-05-06t07:08:09.5+02:00\", \"subject\": \"north\", \"retries\": 2, \"data\": {\"level\": 3}"));

        assertThat(event.start()).isEqualTo("2030-05-06T05:08:09.500Z");
        assertThat(Format.JSONLD.write(event))
                .contains(
                        "\"level\":[3],\"id\":\"e1\",\"publisher\":\"/till/4\"",
                        "\"subject\":[\"north\"]",
                        "\"retries\":[2]");
        FormatsPropertyTest.assertWrittenAsItsGraph(event);
        assertThat(Format.JSONLD.write(event(SHOP, Format.JSONLD.write(event)))).isEqualTo(Format.JSONLD.write(event));
    }

    @Test
    void whatTheDataSaysComesFirst() {
        Event event = event(
                SHOP,
                placed(
                        "\"time\": \"2030-05-06T07:08:09Z\", \"data\": {\"customer\": \"c\", \"id\": 9, \"timestamp\": \"2029-01-01T00:00:00Z\"}"));

        assertThat(event.start()).isEqualTo("2029-01-01T00:00:00Z");
        assertThat(Format.JSONLD.write(event)).contains("\"id\":9").doesNotContain("~");
    }

    @Test
    void sourceAndIdAreTheIdentity() {
        String one = placed("\"data\": {\"customer\": \"c\"}");
        EventReader.Result batch =
                reader(SHOP).read("[" + one + "," + one + "," + one.replace("/till/4", "/till/5") + "]");

        assertThat(batch.mediaType()).isEqualTo("application/cloudevents-batch+json");
        assertThat(batch.events())
                .allMatch(Event::isKeyed)
                .extracting(Event::id)
                .hasSize(3)
                .startsWith(event(SHOP, one).id(), event(SHOP, one).id());
        assertThat(batch.events().get(2).id())
                .isNotEqualTo(batch.events().get(0).id());
    }

    @Test
    void anUnknownTypeTakesTheTopicsOrIsToldWhatToDeclare() {
        String unknown = envelope("org.other.order", "\"data\": {\"customer\": \"c\"}");

        assertThat(reader(SHOP)
                        .read(unknown, null, SHOP.type("order"))
                        .events()
                        .get(0)
                        .type()
                        .name())
                .isEqualTo("order");
        assertThat(refusal(() -> event(SHOP, unknown)).message()).contains("ob:cloudEventType \"org.other.order\"");
        assertThat(event(SHOP, envelope("org.other.order", "\"data\": \"" + order("") + "\""))
                        .type()
                        .name())
                .isEqualTo("order");
        assertThat(refusal(() -> reader(SHOP).read(placed("\"data\": {}"), null, SHOP.type("Reading")))
                        .code())
                .isEqualTo(Code.WRONG_TYPE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "data": {"customer": "c", "state": "lost"}                         | bad-value   | the value is not allowed
            "data": "<order xmlns='urn:shop'>\\n\\n\\n<due>x</due></order>"    | bad-value   | in line 4 of data
            "data_base64": "a*b"                                               | encoding    | not Base64
            "time": "yesterday"                                                | bad-value   | time is no timestamp
            "datacontenttype": "image/png", "data_base64": "AAAA"              | unsupported | content type
            """)
    void aRefusalNamesTheLineOfTheEnvelope(String more, String code, String says) {
        Problem problem = refusal(() -> event(SHOP, placed(more)));

        assertThat(problem.code()).hasToString(code);
        assertThat(problem.line()).isEqualTo(2);
        assertThat(problem.message()).contains(says);
    }

    @Test
    void aMappingSeesTheDataAndTheAttributes() {
        Ontology mapped = ontology("""
ex:cm rdfs:domain ex:Reading . ex:metres rdfs:domain ex:Level ; rdfs:range xsd:double . ex:place rdfs:domain ex:Level .
[] a ob:Mapping ; ob:from ex:Reading ; ob:to ex:Level ; ex:metres 'cm div 100' ; ex:place 'cloudEvent/subject' .""");
        List<Event> events = reader(mapped)
                .read(
                        envelope("Reading", "\"subject\": \"north\", \"data\": {\"cm\": 250}"),
                        null,
                        mapped.type("Level"))
                .events();

        assertThat(events).extracting(event -> event.type().name()).containsExactly("Reading", "Level");
        assertThat(Format.JSONLD.write(events.get(1))).contains("\"metres\":[2.5]", "\"place\":[\"north\"]");
    }

    @Test
    void largeAttributesAreNotCopiedToManyEvents() {
        String many = envelope(
                "Reading", "\"subject\": \"" + "x".repeat(100_000) + "\", \"data\": [" + "{},".repeat(1000) + "]");

        assertThat(refusal(() -> event(SHOP, many)).code()).isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void anEnvelopeMustBeWhole() {
        assertThat(refusal(() -> event(SHOP, placed("\"data\": {}").replace("\"e1\"", "\"\"")))
                        .message())
                .contains("id is required");
        assertThat(refusal(() -> event(SHOP, placed("\"data\": {}").replace("1.0", "2.0")))
                        .code())
                .isEqualTo(Code.UNSUPPORTED);
        assertThat(refusal(() -> event(SHOP, placed("\"data\": {}, \"data_base64\": \"e30=\"")))
                        .code())
                .isEqualTo(Code.TOO_MANY);
        assertThat(refusal(() -> reader(SHOP)
                                .read("{\"customer\": \"c\"}", "application/cloudevents+json", SHOP.type("order")))
                        .message())
                .contains("specversion is required");
    }
}
