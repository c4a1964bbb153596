package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

/** The exported schema, by the verdicts of another's validator. */
class JsonSchemaTest {
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    /** The validator brings it along. */
    private static final Schema META =
            REGISTRY.getSchema(SchemaLocation.of("https://json-schema.org/draft/2020-12/schema"));

    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final String ORDER = Format.JSONLD.write(event(SHOP, order("id='7'", """
            <customer>c</customer><state>open</state><due>2030-01-01</due><rush/><tag>t</tag>
            <line><sku>s</sku><quantity>2</quantity><quantity>9007199254740993</quantity><weight>INF</weight><price currency='EUR'>1.50</price></line>
            <extra><any a='1'/></extra><undeclared/>""")));

    private static Schema exported(Ontology ontology, EventType type) {
        String text = ontology.jsonSchema(type);
        assertThat(META.validate(text, InputFormat.JSON)).isEmpty();
        return REGISTRY.getSchema(text, InputFormat.JSON);
    }

    private static boolean accepts(Schema schema, String json) {
        return schema.validate(json, InputFormat.JSON).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "@type":"order"    | "@type":"other"
            "customer":"c",    | ``
            "customer":"c"     | "customer":["c"]
            "state":"open"     | "state":"lost"
            "due":"2030-01-01" | "due":"soon"
            "rush":true        | "rush":"true"
            "id":7             | "id":"7"
            "tag":["t"]        | "tag":"t"
            "quantity":[2      | "quantity":[2.5
            "weight":"INF"     | "weight":"heavy"
            "value":1.50       | "value":true
            """)
    void takesADeliveredEventButNotOneThatIsChanged(String right, String wrong) {
        Schema schema = exported(SHOP, SHOP.type("order"));

        assertThat(schema.validate(ORDER, InputFormat.JSON)).isEmpty();
        assertThat(ORDER).contains(right);
        assertThat(accepts(schema, ORDER.replace(right, wrong))).isFalse();
    }

    @Test
    void coversSubtypesEachByItsOwnShapeAndNoOtherType() {
        Ontology ontology = ontology(
                ORDER_XSD,
                "shop:order rdfs:subClassOf ex:Sale . ex:Refund rdfs:subClassOf ex:Sale . ex:sum rdfs:domain ex:Refund ; rdfs:range xsd:int . ex:Other a owl:Class .");
        Schema schema = exported(ontology, ontology.type("Sale"));
        String refund = Format.JSONLD.write(event(ontology, PREFIXES + "[] a ex:Refund ; ex:sum 3 ."));

        assertThat(List.of(ORDER, refund, Format.JSONLD.write(event(ontology, PREFIXES + "[] a ex:Sale ."))))
                .allMatch(json -> accepts(schema, json));
        assertThat(List.of(
                        refund.replace("[3]", "3"), Format.JSONLD.write(event(ontology, PREFIXES + "[] a ex:Other ."))))
                .noneMatch(json -> accepts(schema, json));
    }

    @Test
    void aDefinedClassCoversTheTypesThatCanQualify() {
        Ontology ontology = ontology(
                ORDER_XSD,
                "ex:Open owl:equivalentClass [ owl:intersectionOf ( shop:order [ a owl:Restriction ; owl:onProperty shop:state ; owl:hasValue 'open' ] ) ] .");
        Event open = event(ontology, order("<state>open</state>"));

        assertThat(open.types()).contains(ontology.type("Open"));
        assertThat(accepts(exported(ontology, ontology.type("Open")), Format.JSONLD.write(open)))
                .isTrue();
    }

    @Test
    void promisesNothingThatAnotherSourceOrReportModeCanBreak() {
        Ontology shared = ontology(ORDER_XSD, "shop:order owl:equivalentClass ex:Sale .");
        Ontology lax = ontology(ORDER_XSD, "shop:order ob:validation 'report' .");

        assertThat(accepts(
                        exported(shared, shared.type("Sale")),
                        Format.JSONLD.write(event(
                                shared, PREFIXES + "[] a ex:Sale ; shop:state 'lost' ; shop:tag 'a', 'b'@de, ex:c ."))))
                .isTrue();
        assertThat(accepts(
                        exported(lax, lax.type("order")),
                        Format.JSONLD.write(event(lax, order("id='x'", "<state>lost</state><state>open</state>")))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void everyRealEventFitsTheSchemaOfItsType(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);

        assertThat(deliveredAndValid(
                        Schemas.read(inputs.subList(0, 1)).compile(), inputs.subList(1, inputs.size()), Event::type))
                .isNotEmpty();
    }

    @Test
    void realHazardsFitTheSchemaOfHazardWhichHasItsSeverities() throws IOException {
        List<Path> cap = Shared.inputs("cap");
        List<Path> quakes = Shared.inputs("quakeml");
        Ontology ontology = Schemas.read(List.of(
                        cap.get(0),
                        quakes.get(0),
                        Path.of("../schemas/hazard/hazard.ttl"),
                        Path.of("../schemas/hazard/cap.ttl"),
                        Path.of("../schemas/hazard/quakeml.ttl")))
                .compile();
        EventType hazard = ontology.type("Hazard");
        List<String> delivered = deliveredAndValid(
                ontology,
                Stream.concat(cap.stream().skip(1), quakes.stream().skip(1)).toList(),
                event -> event.types().contains(hazard) ? hazard : event.type());
        String earthquake = delivered.stream()
                .filter(json -> json.contains("\"@type\":\"Earthquake\""))
                .findFirst()
                .orElseThrow();

        assertThat(accepts(
                        exported(ontology, hazard),
                        earthquake.replaceFirst("\"severity\":\"\\w+\"", "\"severity\":\"Dire\"")))
                .isFalse();
    }

    private static List<String> deliveredAndValid(Ontology ontology, List<Path> files, Function<Event, EventType> topic)
            throws IOException {
        Map<EventType, Schema> schemas = new HashMap<>();
        List<String> delivered = new ArrayList<>();
        for (Path file : files) {
            for (Event event :
                    Fixtures.reader(ontology).read(Files.readAllBytes(file)).events()) {
                String json = Format.JSONLD.write(event);
                assertThat(schemas.computeIfAbsent(topic.apply(event), type -> exported(ontology, type))
                                .validate(json, InputFormat.JSON))
                        .as("%s", file)
                        .isEmpty();
                delivered.add(json);
            }
        }
        return delivered;
    }
}
