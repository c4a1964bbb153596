package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;
import static org.ontobus.testing.Fixtures.xsd;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.testing.Graphs;

/** JSON whose keys are property names. */
class PlainJsonTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);

    private static EventReader.Result asOrder(String json) {
        return reader(SHOP).read(json.replace('\'', '"'), null, SHOP.type("order"));
    }

    private static List<Problem> problems(Runnable work) {
        return catchThrowableOfType(RefusedException.class, work::run).problems();
    }

    private static String body(Event event) {
        return Format.JSONLD
                .write(event)
                .replaceFirst(".*?\"@id\":\"urn:uuid[^\"]*\",\"@type\":\"\\w+\",", "")
                .replaceAll("\"@id\":\"[^\"]*\",", "")
                .replace('"', '\'');
    }

    @Test
    void isTheSameEventAsItsXmlWhateverTheOrderOfItsKeys() {
        Event xml = event(SHOP, order("id='7' timestamp='2030-02-03T04:05:06Z'", """
                <customer>Zoë</customer><rush>false</rush><tag>b</tag><tag>a</tag><tag>b</tag>
                <line><sku>12</sku><quantity>2</quantity><quantity xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/>
                <price currency='EUR'>19.90</price></line><line><gift>g</gift><price>5</price></line>"""));
        EventReader.Result json = asOrder("""
                {'line': [{'price': {'value': 19.90, 'currency': 'EUR'}, 'quantity': [2, null], 'sku': 12}, {'gift': 'g', 'price': 5}],
                 'tag': ['b', 'a', 'b'], 'due': null, 'rush': false, 'customer': ['Zoë'], 'timestamp': '2030-02-03T04:05:06Z', 'id': '7'}""");

        assertThat(json.warnings()).isEmpty();
        assertThat(json.mediaType()).isEqualTo("application/json");
        assertThat(Format.ECCO.write(json.events().get(0))).isEqualTo(Format.ECCO.write(xml));
        assertThat(Graphs.triples(json.events().get(0).graph())).isEqualTo(Graphs.triples(xml.graph()));
        assertThat(json.events().get(0).start()).isEqualTo(xml.start());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'customer': 'c', '@type': 'order'}",
                "{'@type': 'shop:order', 'customer': 'c'}",
                "{'@type': 'urn:shop#order', 'urn:shop#customer': 'c'}",
                "{'order': {'customer': 'c'}}",
                "[{'@type': 'order', 'customer': 'c'}]",
                "// saved by hand\n{'@type': 'order', /* who */ 'customer': 'c',}\r\n\r\n"
            })
    void mayNameItsOwnType(String json) {
        assertThat(Format.ECCO.write(event(SHOP, json.replace('\'', '"'))))
                .isEqualTo(Format.ECCO.write(event(SHOP, order(""))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'quantity': 5.0                    | 'quantity':[5]
            'quantity': 1e3                    | 'quantity':[1000]
            'quantity': 9007199254740993       | 'quantity':['9007199254740993']
            'price': 1e-05                     | 'value':0.00001
            'price': 0.1234567890123456789     | 'value':'0.1234567890123456789'
            'weight': -Infinity                | 'weight':'-INF'
            'weight': NaN                      | 'weight':'NaN'
            """)
    void numbersKeepTheirValue(String entry, String expected) {
        assertThat(body(asOrder("{'customer': 'c', 'line': {'sku': 's', " + entry + "}}")
                        .events()
                        .get(0)))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'state': 'lost'                             | bad-value | /order/state
            'state': ['open', 'paid']                   | too-many  | /order/state[2]
            'state': {'is': 'open'}                     | bad-value | /order/state
            'due': 20300101                             | bad-value | /order/due
            'tag': [['a']]                              | bad-value | /order/tag
            'line': 'one'                               | bad-value | /order/line
            'line': [{'sku': 's'}, {'sku': null}]       | missing   | /order/line[2]
            'line': {'sku': 's', 'quantity': 1.5}       | bad-value | /order/line/quantity
            'line': {'sku': 's', 'quantity': 1e999999}  | bad-value | /order/line/quantity
            'line': {'sku': 's', 'price': {}}           | missing   | /order/line/price
            '@id': '17'                                 | bad-value | /order
            'customer': 'again'                         | malformed | ``
            """)
    void aRefusalHasItsCodePathAndLine(String entry, String code, String path) {
        Problem problem = refusal(() -> asOrder("{\n'customer': 'c',\n" + entry + "\n}"));

        assertThat(problem.code()).hasToString(code);
        assertThat(problem.path()).isEqualTo(path);
        assertThat(problem.line()).isEqualTo(3);
    }

    @Test
    void undeclaredKeysAreKeptApartAndWarnedOfOrRefusedWhenStrict() {
        String json = "{'customer': 'c', 'a b': 1, 'a_b': true, 'a:b': 1.5, '': 'x', 'ring': [[1, 2], [3, 4]]}";
        EventReader.Result result = asOrder(json);
        Ontology strict = ontology(ORDER_XSD, "shop:order ob:validation 'strict' .");

        assertThat(result.warnings())
                .extracting(Problem::code)
                .containsOnly(Code.UNDECLARED)
                .hasSize(5);
        assertThat(body(result.events().get(0)))
                .contains("'a_20b':[1],'a_b':[true],'a_3Ab':[1.5],'_':['x'],'ring':[{'item':[1,2]},{'item':[3,4]}]");
        FormatsPropertyTest.assertWrittenAsItsGraph(
                asOrder(json.replace("'': 'x',", "")).events().get(0));
        assertThat(refusal(() -> reader(strict).read(json.replace('\'', '"'), null, strict.type("order")))
                        .code())
                .isEqualTo(Code.UNDECLARED);
    }

    @Test
    void aTypeOfTheOntologyAloneTakesItsRangesLinksAndEquivalentNames() {
        Ontology ontology = ontology("""
                ex:level rdfs:domain ex:Reading ; rdfs:range xsd:decimal ; a owl:FunctionalProperty ; ob:preferred true ; owl:equivalentProperty ex:stage .
                ex:by rdfs:domain ex:Reading ; rdfs:range ex:Sensor . ex:note rdfs:domain ex:Reading .""");
        Event event = event(ontology, """
                {"@type": "Reading", "@id": "urn:r:1", "stage": 4.60, "by": "urn:s:1", "note": {"@value": "hoch", "@language": "de"}}""");

        assertThat(Format.NTRIPLES.write(event))
                .contains(
                        "<urn:r:1> <urn:ex#level> \"4.60\"^^<http://www.w3.org/2001/XMLSchema#decimal>",
                        "<urn:ex#by> <urn:s:1>",
                        "\"hoch\"@de");
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"Reading\", \"level\": [1, 2]}"))
                        .code())
                .isEqualTo(Code.TOO_MANY);
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"Reading\", \"level\": \"high\"}"))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
    }

    @Test
    void aShapeGivesNumbersTheirDatatypeAndBindsThem() {
        Ontology ontology = ontology("""
@prefix sh: <http://www.w3.org/ns/shacl#> .
ex:T a owl:Class, sh:NodeShape ; sh:property [ sh:path ex:sum ; sh:datatype xsd:decimal ; sh:maxInclusive 9 ; sh:maxCount 1 ] .""");

        assertThat(Format.NTRIPLES.write(event(ontology, "{\"@type\": \"T\", \"sum\": 5}")))
                .contains("\"5\"^^<http://www.w3.org/2001/XMLSchema#decimal>");
        assertThat(refusal(() -> event(ontology, "{\"@type\": \"T\",\n\"sum\": 9.5}"))
                        .line())
                .isEqualTo(2);
        assertThat(Format.JSONLD.write(
                        event(ontology, Format.JSONLD.write(event(ontology, "{\"@type\": \"T\", \"sum\": 1.50}")))))
                .contains("\"sum\":1.50");
    }

    @Test
    void anArrayIsOneValueOfAListTypeAndTypeChoosesADerivedType() {
        Ontology ontology = ontology(xsd("""
                <xs:complexType name='Shape'/><xs:complexType name='Point'><xs:complexContent><xs:extension base='shop:Shape'><xs:sequence>
                <xs:element name='pos'><xs:simpleType><xs:list itemType='xs:double'/></xs:simpleType></xs:element>
                </xs:sequence></xs:extension></xs:complexContent></xs:complexType>
                <xs:element name='site'><xs:complexType><xs:sequence><xs:element name='at' type='shop:Shape'/></xs:sequence></xs:complexType></xs:element>"""));

        assertThat(body(event(ontology, "{\"site\": {\"at\": {\"@type\": \"Point\", \"pos\": [1.5, 2]}}}")))
                .contains("'pos':'1.5 2'");
        assertThat(refusal(() -> event(ontology, "{\"site\": {\"at\": {\"@type\": \"Point\"}}}"))
                        .code())
                .isEqualTo(Code.MISSING);
    }

    @ParameterizedTest
    @CsvSource({
        "2030-03-04 05:00:00Z, 2030-03-04T05:00:00Z",
        "2030-03-04t05:00:00.25z, 2030-03-04T05:00:00.25Z",
        "2030-03-04T05:00:00+0530, 2030-03-04T05:00:00+05:30",
        "2030-03-04 05:00:00-05, 2030-03-04T05:00:00-05:00",
        "2030-03-04T05:00 UTC, 2030-03-04T05:00:00Z"
    })
    void aTimeMayBeSpelledAsDatabasesPrintIt(String written, String expected) {
        Ontology withContext = ontology(
                "ex:T a owl:Class ; ob:context 'schema1' .",
                "{\"@context\": {\"ts\": \"urn:ontobus:core#timestamp\"}}");
        Event plain = asOrder("{'customer': '" + written + "', 'timestamp': '" + written + "'}")
                .events()
                .get(0);

        assertThat(body(plain)).contains("'timestamp':'" + expected + "'", "'customer':'" + written + "'");
        assertThat(event(withContext, "{\"@type\": \"T\", \"ts\": \"" + written + "\"}")
                        .start())
                .isEqualTo(Times.parse(expected));
    }

    @Test
    void whatIsNoKnownSyntaxIsNotJustCalledBadTurtle() {
        assertThat(refusal(() -> asOrder("```json\n{}\n```")).message())
                .startsWith("the document begins like neither XML nor JSON");
    }

    @Test
    void linesAndArraysAreManyEvents() {
        EventReader.Result lines = asOrder("{'customer': 'a'}\r\n\r\n{'customer': 'b'}\n");

        assertThat(lines.events())
                .extracting(PlainJsonTest::body)
                .containsExactly("'customer':'a'}", "'customer':'b'}");
        assertThat(lines.mediaType()).isEqualTo("application/jsonl");
        assertThat(asOrder("[{'customer': 'a'}, {'customer': 'b'}]").events()).hasSize(2);
        assertThat(refusal(() -> asOrder(" [ ] ")).message()).isEqualTo("the array holds no event");
    }

    @Test
    void everyBadLineIsNamed() {
        assertThat(problems(
                        () -> asOrder("{'customer': 'a'}\n{'line': {'@type': 'Nope'}}\n\n{}\n7\n{'customer': 'a'}")))
                .extracting(Problem::line, Problem::code, Problem::path)
                .containsExactly(
                        tuple(2, Code.UNKNOWN_TYPE, ""),
                        tuple(4, Code.MISSING, "/order"),
                        tuple(5, Code.MALFORMED, ""));
        assertThat(refusal(() -> asOrder("{'customer': 'a'}\n{'customer': 'b'\n{'customer': 'c'}"))
                        .message())
                .contains("begins on line 2");
    }

    @Test
    void jsonWithNoTypeIsToldHowToGetOne() {
        Problem problem = refusal(() -> event(SHOP, "\n{\"type\": \"order\", \"customer\": \"c\"}"));

        assertThat(problem.code()).isEqualTo(Code.UNKNOWN_TYPE);
        assertThat(problem.line()).isEqualTo(2);
        assertThat(problem.message())
                .contains("events.TYPE", "--type TYPE", "\"@type\"", "\"type\" is only data", "best fit order");
    }

    @Test
    void aTypeOutsideTheTopicAndEndlessNestingAreRefused() {
        Ontology two = ontology(ORDER_XSD, "ex:Other a owl:Class .");

        assertThat(refusal(() -> reader(two).read("{\"@type\": \"Other\"}", null, two.type("order")))
                        .code())
                .isEqualTo(Code.WRONG_TYPE);
        for (int depth : List.of(130, 100_000)) {
            assertThat(refusal(() -> asOrder("{'a':".repeat(depth) + "1" + "}".repeat(depth)))
                            .code())
                    .isEqualTo(Code.TOO_DEEP);
            assertThat(refusal(() -> asOrder("{'a':" + "[".repeat(depth) + "]".repeat(depth) + "}"))
                            .code())
                    .isEqualTo(Code.TOO_DEEP);
        }
    }
}
