package org.ontobus.ontology.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Ontology;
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
