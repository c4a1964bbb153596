package org.ontobus.ontology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.JsonInput;

/** JSON that is read through a JSON-LD context: its own, one that it names, or its type's. */
class JsonContextTest {
    private static final String TYPES = """
            ex:level rdfs:domain ex:Reading ; rdfs:range xsd:decimal . ex:river rdfs:domain ex:Reading . ex:Tide rdfs:subClassOf ex:Reading .
            """;
    private static final String CONTEXT = """
            {"@context": {"ex": "urn:ex#", "lvl": "ex:level", "ts": "urn:ontobus:core#timestamp", "kind": "@type", "payload": "@nest", "debug": null,
              "track": {"@id": "ex:track", "@container": "@list"}}}""";

    @TempDir
    Path folder;

    private Ontology load(String... namesAndTexts) throws IOException {
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Path file = folder.resolve(namesAndTexts[i]);
            Files.createDirectories(file.getParent());
            Files.writeString(file, namesAndTexts[i + 1]);
        }
        return Schemas.read(List.of(folder)).compile();
    }

    private static String read(Ontology ontology, String url, String entries) {
        return Format.JSONLD.write(
                event(ontology, "{\"@context\": \"" + url + "\", \"kind\": \"ex:Tide\", " + entries + "}"));
    }

    @Test
    void aTypesContextRenamesKeysAndLeavesTheRestToTheirPlainNames() {
        Ontology ontology = ontology(TYPES + "ex:Reading ob:context 'schema1' .", CONTEXT);
        EventReader.Result result = reader(ontology).read("""
                {"kind": "Tide", "payload": {"lvl": [4.60, 4.60]}, "river": "Alder", "debug": 1, "ts": "2030-02-03T04:05:06Z"}
                {"lvl": 1}""", null, ontology.type("Reading"));

        assertThat(result.warnings()).isEmpty();
        assertThat(result.events()).extracting(event -> event.type().name()).containsExactly("Tide", "Reading");
        assertThat(Format.JSONLD.write(result.events().get(0)))
                .endsWith("\"level\":[4.60,4.60],\"river\":[\"Alder\"],\"timestamp\":\"2030-02-03T04:05:06Z\"}");
        assertThat(Format.JSONLD.write(event(ontology, "{\"@type\": \"Tide\", \"lvl\": 2}")))
                .endsWith("\"@type\":\"Tide\",\"level\":[2]}");
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"Tide\",\n\n\"lvl\": \"high\"}"))
                        .line())
                .isEqualTo(3);
    }

    @Test
    void aTypesContextLeavesTheRulesOfPlainJsonAsTheyAre() {
        Ontology ontology = ontology(
                TYPES
                        + "ex:Reading ob:context 'schema1' . ex:by rdfs:range ex:Sensor . ex:says rdfs:range rdf:langString .",
                CONTEXT);
        UnaryOperator<String> read =
                entries -> Format.NTRIPLES.write(event(ontology, "{\"@type\": \"Tide\", " + entries + "}"));

        assertThat(read.apply("\"lvl\": 1, \"river\": \"a\"")).isEqualTo(read.apply("\"river\": \"a\", \"lvl\": 1"));
        assertThat(read.apply("\"by\": \"urn:s:1\", \"says\": \"urn:s:2\", \"ring\": [[1], [2]]"))
                .contains("<urn:s:1>", "\"urn:s:2\"", "#ring.2> <urn:ex#item> \"2\"");
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"Tide\", \"lvl\": {\"is\": 1}}"))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"Tide\", \"id\": [1, 2]}"))
                        .code())
                .isEqualTo(Code.TOO_MANY);
    }

    @Test
    void aLargeScopedContextIsNotWorkedOutWithoutEnd() {
        String terms = IntStream.range(0, 5000)
                .mapToObj(i -> "\"t" + i + "\": \"urn:t\"")
                .collect(joining(","));
        String json = "{\"@context\": {\"a\": {\"@id\": \"urn:a\", \"@context\": {" + terms + "}}}, \"a\": ["
                + "{\"a\": {\"a\": 1}},".repeat(5000) + "]}";

        assertThat(refusal(() -> event(ontology(TYPES), json)).code()).isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void whatIsRareGoesToTheFullProcessorWhichNamesTheKeysThatItDrops() {
        Ontology ontology = ontology(TYPES + "ex:Reading ob:context 'schema1' .", CONTEXT);
        EventReader.Result result =
                reader(ontology).read("{\"@type\": \"Tide\", \"lvl\": 2, \"track\": [7], \"other\": 1}");

        assertThat(result.events().get(0).type().name()).isEqualTo("Tide");
        assertThat(Format.JSONLD.write(result.events().get(0))).contains("\"level\":[2]", "\"first\":[7]");
        assertThat(result.warnings()).extracting(Problem::found).contains("other");
    }

    @Test
    void aUrlIsAnsweredByTheLoadedFileOfItsNameOrTheOneStated() throws IOException {
        Ontology ontology = load(
                "types.ttl",
                PREFIXES + TYPES + "<https://gauges.invalid/> ob:context 'v1/gauge.json' .",
                "v1/gauge.json",
                CONTEXT,
                "v2/gauge.json",
                CONTEXT.replace("lvl", "height"),
                "an-event.json",
                "{\"lvl\": 1}");

        assertThat(read(ontology, "https://gauges.invalid/", "\"lvl\": 1")).contains("\"level\":[1]");
        assertThat(read(ontology, "https://gauges.invalid/v2/gauge.json?x=1", "\"height\": 2"))
                .contains("\"level\":[2]");
        assertThat(read(ontology, "https://gauges.invalid/v2/gauge.json", "\"height\": 2, \"track\": [7]"))
                .contains("\"level\":[2]", "\"first\":[7]");
        assertThat(refusal(() -> read(ontology, "https://gauges.invalid/gauge.json", "\"lvl\": 1"))
                        .allowed())
                .contains("v1/gauge.json", "v2/gauge.json");
        assertThat(refusal(() -> read(ontology, "https://gauges.invalid/else.json", "\"lvl\": 1"))
                        .code())
                .isEqualTo(Code.NOT_FETCHED);
    }

    @Test
    void anOntologyInJsonLdMayNameALoadedContext() throws IOException {
        Ontology ontology = load(
                "a.jsonld",
                        "{\"@context\": \"https://x.invalid/terms.jsonld\", \"@id\": \"urn:ex#Sub\", \"parent\": \"urn:ex#Top\"}",
                "terms.jsonld",
                        "{\"@context\": {\"parent\": {\"@id\": \"http://www.w3.org/2000/01/rdf-schema#subClassOf\", \"@type\": \"@id\"}}}");

        assertThat(ontology.type("Sub").isA(ontology.type("Top"))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ex:Reading ob:context 'nowhere.json' .                  | {"@context": {}}              | names no file
            ex:Reading ob:context 'schema0' .                       | {"@context": {}}              | no JSON-LD context
            ex:Raeding ob:context 'schema1' .                       | {"@context": {}}              | no loaded type
            ex:Reading ob:context 'schema1' .                       | {"lvl": "urn:ex#level"}       | has no @context
            ex:Reading ob:context 'schema1' .                       | {"@context": {"a": 5}}        | malformed
            ex:Reading ob:context 'schema1' .                       | {"@context": "schema1"}       | malformed
            ex:Reading a owl:Class .                                | {"$schema": "urn:any"}        | JSON Schema
            ex:Tide ob:cloudEventType 't' . ex:Reading ob:cloudEventType 't' . | {"@context": {}}   | also given to
            """)
    void aWrongDeclarationFailsOnLoading(String turtle, String json, String says) {
        assertThat(refusal(() -> ontology(TYPES + turtle, json)).message()).contains(says);
    }

    @Test
    void ourOwnOutputReadsBackWithItsOrderRepeatsAndDigits() {
        Ontology shop =
                ontology(ORDER_XSD, "shop:tag rdfs:subPropertyOf ex:label . shop:line rdfs:subPropertyOf ex:part .");
        String written = Format.JSONLD.write(event(shop, order("id='7'", """
                <customer>c</customer><tag>b</tag><tag>a</tag><tag>b</tag>
                <line><sku>z</sku><quantity>2</quantity><quantity>1</quantity><quantity>2</quantity><weight>5.0</weight><price>19.00</price></line>""")));
        List<Event> again = reader(shop).read(written + "\n" + written).events();

        assertThat(again).hasSize(2);
        assertThat(JsonInput.one(Format.JSONLD.write(again.get(1)), Limits.DEFAULT)
                        .children())
                .extracting(entry -> entry.key().equals("@context") ? "" : entry.key() + entry)
                .containsExactlyInAnyOrderElementsOf(JsonInput.one(written, Limits.DEFAULT).children().stream()
                        .map(entry -> entry.key().equals("@context") ? "" : entry.key() + entry)
                        .toList());
    }
}
