package org.ontobus.ontology.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class OntologyDiffTest {
    private static final String SHACL = "@prefix sh: <http://www.w3.org/ns/shacl#> . ";
    private static final String ALARM = SHACL + """
            ex:Alarm a owl:Class . ex:Fire rdfs:subClassOf ex:Alarm . ex:level rdfs:domain ex:Alarm ; rdfs:range xsd:int .
            ex:AlarmShape sh:targetClass ex:Alarm ; sh:property [ sh:path ex:level ; sh:maxInclusive 5 ] ,
                [ sh:path ex:colour ; sh:in ('red' 'amber') ] .""";

    private static List<String> changes(Ontology before, Ontology after) {
        return new OntologyDiff(before, after)
                .changes().stream()
                        .map(change -> change.breaks() + ": " + change)
                        .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <xs:element name="due"      | <xs:element name="note" type="xs:string" minOccurs="0"/><xs:element name="due" | nobody: order/note is new
            <xs:element name="due"      | <xs:element name="note" type="xs:string"/><xs:element name="due" | publishers: order/note is new, and required
            name="due" type="xs:date" minOccurs="0" | name="due" type="xs:date" | publishers: order/due is now required where it was not
            name="customer"             | name="customer" minOccurs="0" | nobody: order/customer may now be left out
            <xs:element name="weight" type="xs:double" minOccurs="0"/> | `` | subscribers: order/line/weight is removed
            <xs:enumeration value="paid"/> | `` | publishers: order/state no longer allows paid
            <xs:enumeration value="paid"/> | <xs:enumeration value="paid"/><xs:enumeration value="lost"/> | nobody: order/state may now be open, paid, lost
            name="id" type="xs:int"     | name="id" type="xs:long" | nobody: order/@id may now be xsd:long
            type="xs:long"              | type="xs:int" | publishers: order/line/quantity must now be xsd:int; it was xsd:long
            type="xs:double"            | type="xs:string" | subscribers: order/line/weight now holds text; it held a number
            name="customer"             | name="customer" maxOccurs="2" | subscribers: order/customer is now an array in JSON
            nillable="true"             | `` | publishers: order/line/quantity may no longer be nil
            <xs:choice>                 | <xs:choice><xs:element name="ean" type="xs:string"/> | nobody: order/line/ean is new
            """)
    void aChangeToAnXsdIsFoundAndJudged(String old, String replacement, String expected) {
        Ontology after = Fixtures.ontology(Fixtures.ORDER_XSD.replace(old, replacement));

        assertThat(changes(Fixtures.ontology(Fixtures.ORDER_XSD), after)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ex:Fire rdfs:subClassOf ex:Alarm . | ex:Fire rdfs:subClassOf ex:Alarm . ex:Flood rdfs:subClassOf ex:Alarm . | nobody: Flood is new, a kind of Alarm
            ex:Fire rdfs:subClassOf ex:Alarm . | `` | both: Fire is removed
            sh:maxInclusive 5  | sh:maxInclusive 9 | nobody: Alarm/level now has sh:maxInclusive 9; it had sh:maxInclusive 5
            sh:maxInclusive 5  | sh:maxInclusive 4 | publishers: Alarm/level now has sh:maxInclusive 4; it had sh:maxInclusive 5
            sh:maxInclusive 5  | sh:maxInclusive 5 ; sh:minCount 1 | publishers: Alarm/level now has sh:minCount 1
            'red' 'amber'      | 'red' | publishers: Alarm/colour now has sh:in red; it had sh:in amber, red
            xsd:int            | xsd:byte | publishers: Alarm/level must now be xsd:byte; it was xsd:int
            a owl:Class        | a owl:Class ; ob:validation 'strict' | publishers: Alarm is now validated as strict
            a owl:Class        | a owl:Class ; owl:hasKey (ex:level) | nobody: Alarm now has a key, so identical repeats are held back
            a owl:Class        | a owl:Class ; ob:requiresAdvertisement true | publishers: Alarm now requires an advertisement
            """)
    void aChangeToAnOntologyIsReportedOnceWhereItIsMade(String old, String replacement, String expected) {
        assertThat(changes(Fixtures.ontology(ALARM), Fixtures.ontology(ALARM.replace(old, replacement))))
                .containsExactly(expected);
    }

    private static final String GAUGE = """
        ex:Gauge a owl:Class ; ob:cloudEventType 'org.gauge' . ex:depth rdfs:domain ex:Gauge ; rdfs:subPropertyOf ex:size .
        ex:at rdfs:domain ex:Gauge ; rdfs:range xsd:dateTime ; rdfs:subPropertyOf ob:timestamp .
        ex:size rdfs:domain ex:Gauge . ex:amount rdfs:domain ex:Gauge . ex:tag a rdf:Property . ex:label a rdf:Property ; rdfs:subPropertyOf ex:tag .""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ; rdfs:subPropertyOf ex:size      | `` | subscribers: Gauge/depth no longer counts as size
        ; rdfs:subPropertyOf ob:timestamp | `` | subscribers: Gauge/at no longer counts as timestamp
        ; rdfs:subPropertyOf ex:tag       | `` | subscribers: BaseEvent/label no longer counts as tag
        Of ex:size  | Of ex:size, ex:amount    | nobody: Gauge/depth now counts as amount
        ; ob:cloudEventType 'org.gauge'   | `` | both: Gauge is no longer the CloudEvent type org.gauge
        'org.gauge' | 'org.gauge', 'org.g2'    | nobody: Gauge is now the CloudEvent type org.g2
        """)
    void superpropertiesAndCloudEventTypesAreCompared(String old, String replacement, String expected) {
        assertThat(changes(Fixtures.ontology(GAUGE), Fixtures.ontology(GAUGE.replace(old, replacement))))
                .containsExactly(expected);
    }

    private static Ontology withContext(String binding, String terms) {
        return new Schemas(List.of(
                        new SchemaFile("gauge.ttl", Fixtures.PREFIXES + GAUGE + binding),
                        new SchemaFile("c.json", "{\"@context\": {" + terms.replace('\'', '"') + "}}")))
                .compile();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ``                                           | both: Gauge has lost the key d in its context
        'd': 'urn:ex#size'                           | both: Gauge reads the key d differently in its context
        'd': {'@id': 'urn:ex#depth', '@type': '@id'} | both: Gauge reads the key d differently in its context
        'd': 'urn:ex#depth', 'at': null              | both: Gauge reads the key at differently in its context
        'd': 'urn:ex#depth', '@language': 'de'       | both: Gauge reads the key @language differently in its context
        'x': 'urn:ex#', 'd': {'@id': 'x:depth'}      | nobody: Gauge has the new key x in its context
        """)
    void aContextIsComparedKeyByKey(String terms, String expected) {
        String binding = "ex:Gauge ob:context 'c.json' .";

        assertThat(changes(withContext(binding, "'d': 'urn:ex#depth'"), withContext(binding, terms)))
                .containsExactly(expected);
    }

    @Test
    void soIsAContextThatDocumentsName() {
        Ontology before = withContext("", "'d': 'urn:ex#depth'");
        String url = "<https://example.org/terms> ob:context 'c.json' .";

        assertThat(changes(before, withContext("", "")))
                .containsExactly("both: BaseEvent has lost the key d in the context c.json");
        assertThat(changes(before, Fixtures.ontology(GAUGE)))
                .containsExactly("publishers: BaseEvent can no longer name the context c.json");
        assertThat(changes(withContext(url, ""), withContext("", "")))
                .containsExactly("publishers: BaseEvent can no longer name the context https://example.org/terms");
    }

    private static Ontology coded(String statements) {
        return Fixtures.ontology(
                Fixtures.ORDER_XSD,
                "ex:Sale a owl:Class . ex:stage rdfs:domain ex:Sale . "
                        + (statements.isEmpty() ? "" : "[] ob:from shop:order ; ob:to ex:Sale ; " + statements + " ."));
    }

    private static String codes(String select, String pairs) {
        return "ex:stage [ ob:select '" + select + "' ; ob:codes " + pairs + " ]";
    }

    @Test
    void aCodeListThatCanRefuseAValidDocumentIsBreaking() {
        String partial = codes("state", "(('open' 'O'))");
        Ontology whole = coded(codes("state", "(('open' 'O') ('paid' 'P'))"));
        Ontology guarded = coded("ob:when \"state = 'open'\" ; " + partial);
        String refusal = "publishers: order is now refused with the code paid: the code list for Sale/stage lacks it";

        for (Ontology before :
                List.of(coded(""), whole, guarded, coded(codes("state", "(('open' 'O')) ; ob:otherwise 'P'")))) {
            assertThat(before.warnings()).isEmpty();
            assertThat(changes(before, coded(partial))).contains(refusal);
        }
        assertThat(changes(coded(""), coded(codes("customer", "(('Ada' 'A'))"))))
                .anyMatch(change -> change.startsWith("publishers: order is now refused with any code but Ada"));
        assertThat(changes(coded(""), whole)).allMatch(change -> change.startsWith("nobody"));
        assertThat(changes(coded(partial), whole)).allMatch(change -> change.startsWith("nobody"));
        assertThat(coded(partial).warnings()).singleElement().asString().contains("lacks paid");
        assertThat(coded("ob:with [ ob:each 'state' ; " + codes(".", "(('open' 'O'))") + " ]")
                        .warnings())
                .hasSize(1);
    }

    @Test
    void codesThatAreNumbersOrBooleansGoByValue() {
        assertThat(changes(coded(codes("@id", "(('07' 'A'))")), coded(codes("@id", "((7 'A'))"))))
                .allMatch(change -> change.startsWith("nobody"));
        assertThat(changes(coded(""), coded(codes("rush", "((1 'A') (false 'B'))"))))
                .allMatch(change -> change.startsWith("nobody"));
        assertThat(coded(codes("rush", "((1 'A'))")).warnings())
                .singleElement()
                .asString()
                .contains("lacks false");
    }

    @Test
    void anotherResultOfACodeBreaksSubscribers() {
        Ontology before = coded(codes("state", "(('open' 'O') ('paid' 'P'))"));

        assertThat(changes(before, coded(codes("state", "(('open' 'O')) ; ob:otherwise 'X'"))))
                .containsExactly("subscribers: order no longer gives Sale the stage P for the code paid");
        assertThat(changes(before, coded(codes("state", "(('open' 'O')) ; ob:otherwise 'P'"))))
                .allMatch(change -> change.startsWith("nobody"));
    }

    @Test
    void aMappingThatIsNoLongerOptionalCanRefuse() {
        String mapping = "ob:each 'line' ; ex:stage 'sku'";

        assertThat(changes(coded("ob:optional true ; " + mapping), coded(mapping)))
                .containsExactly("publishers: order is now refused if it yields no Sale");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ab|cd", "(ab|cd)", "(a)|(b)", "((a|b))c", "a^b$|[(|]", "\\(a|b\\)", "a|"})
    void aPatternIsTheSameInItsImportAndNoOtherIs(String pattern) {
        String xsd = Fixtures.ORDER_XSD
                .replace("<xs:enumeration value=\"open\"/>", "")
                .replace("<xs:enumeration value=\"paid\"/>", "<xs:pattern value='%s'/>");
        Ontology source = Fixtures.ontology(xsd.formatted(pattern));
        Ontology imported =
                Fixtures.ontology(ImportedSchema.of(source.schemas()).turtle());

        assertThat(changes(source, imported)).allMatch(change -> change.startsWith("nobody"));
        assertThat(changes(imported, source)).allMatch(change -> change.startsWith("nobody"));
        assertThat(changes(imported, Fixtures.ontology(xsd.formatted("(ab)"))))
                .anyMatch(change -> change.startsWith("publishers"));
    }

    @Test
    void anotherOrderBreaksOnlyAStrictType() {
        String customer = "<xs:element name=\"customer\" type=\"xs:string\"/>";
        String moved = Fixtures.ORDER_XSD
                .replace(customer, "")
                .replace("<xs:element name=\"due\"", customer + "<xs:element name=\"due\"");
        String strict = "shop:order ob:validation 'strict' .";

        assertThat(changes(Fixtures.ontology(Fixtures.ORDER_XSD), Fixtures.ontology(moved)))
                .containsExactly("nobody: order/customer must now come after state");
        assertThat(changes(Fixtures.ontology(Fixtures.ORDER_XSD, strict), Fixtures.ontology(moved, strict)))
                .containsExactly("publishers: order/customer must now come after state");
    }

    @Test
    void aFirstKeyIsCompatibleButLosingItIsNot() {
        Ontology keyed = Fixtures.ontology(Fixtures.ORDER_XSD, "shop:order owl:hasKey (shop:customer) .");

        assertThat(changes(Fixtures.ontology(Fixtures.ORDER_XSD), keyed))
                .containsExactly("nobody: order now has a key, so identical repeats are held back");
        assertThat(changes(keyed, Fixtures.ontology(Fixtures.ORDER_XSD)))
                .containsExactly("subscribers: order has another key, so its events get other identities");
    }

    @Test
    void anXsdAndItsImportAreTheSameToPublishersAndSubscribers() {
        Ontology xsd = Fixtures.ontology(Fixtures.ORDER_XSD);
        String turtle = ImportedSchema.of(xsd.schemas()).turtle();
        Ontology narrower =
                Fixtures.ontology(ImportedSchema.of(Fixtures.schemas(Fixtures.ORDER_XSD.replace("xs:long", "xs:int")))
                        .turtle());

        assertThat(changes(xsd, Fixtures.ontology(turtle)))
                .contains("nobody: order is described differently")
                .allMatch(change -> change.startsWith("nobody"));
        assertThat(changes(Fixtures.ontology(turtle), narrower))
                .contains("publishers: order/line/quantity must now be xsd:int; it was xsd:long");
    }

    @Test
    void aNewOptionalPropertyMayHaveAnyShape() {
        Ontology after = Fixtures.ontology(
                ALARM + "ex:AlarmShape sh:property [ sh:path ex:place ; sh:datatype xsd:string ; sh:maxCount 1 ] .");

        assertThat(changes(Fixtures.ontology(ALARM), after))
                .contains("nobody: Alarm/place is new")
                .allMatch(change -> change.startsWith("nobody"));
    }

    @Test
    void writingTheSameInOtherWordsIsNoChange() {
        Ontology after = Fixtures.ontology(
                "# A comment\n" + ALARM.replace("'red' 'amber'", "'amber' 'red'"),
                Fixtures.ORDER_XSD.replace("xs:", "x:").replace("xmlns:xs", "xmlns:x"));

        assertThat(changes(Fixtures.ontology(Fixtures.ORDER_XSD, ALARM), after)).isEmpty();
    }
}
