package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.refusal;
import static org.ontobus.testing.Fixtures.schemas;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.checking.Checks;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Shared;

class ChecksTest {
    private static final String SOUND = """
            ex:Hazard a owl:Class . ex:Flood rdfs:subClassOf ex:Hazard . ex:Drill a owl:Class ; owl:disjointWith ex:Hazard . \
            ex:level a owl:FunctionalProperty ; rdfs:range xsd:decimal . ex:cause a owl:ObjectProperty ; rdfs:range ex:Hazard . \
            ex:Hazard sh:property [ sh:path ex:severity ; sh:maxCount 1 ; sh:in ( 'Minor' 'Severe' ) ] .
            """;

    private static List<Problem> problems(String turtle) {
        return Checks.run(schemas(ORDER_XSD, SOUND + turtle).files()).stream()
                .flatMap(finding -> finding.problems().stream())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ex:A rdfs:subClassOf ex:B . ex:B rdfs:subClassOf ex:C . ex:C rdfs:subClassOf ex:A .            | cycle | A < B < C < A
            ex:A rdfs:subClassOf ex:B ; ob:preferred true . ex:B rdfs:subClassOf ex:A .                   | cycle | A < B < A
            ex:a rdfs:subPropertyOf ex:b . ex:b rdfs:subPropertyOf ex:c . ex:c a rdf:Property ; owl:equivalentProperty ex:a . | cycle | a < b < c < a
            ex:X rdfs:subClassOf ex:Flood, ex:Drill .                                                     | unsatisfiable | both Drill and Hazard
            ex:X rdfs:subClassOf owl:Nothing .                                                            | unsatisfiable | owl:Nothing
            ex:X owl:intersectionOf ( ex:Flood [ owl:complementOf ex:Hazard ] ) .                         | unsatisfiable | disjoint
            ex:X owl:equivalentClass [ owl:onProperty ex:cause ; owl:someValuesFrom ex:Drill ] .          | unsatisfiable | cause that cannot exist
            ex:X owl:intersectionOf ( [ owl:onProperty ex:level ; owl:hasValue 1 ] [ owl:onProperty ex:level ; owl:hasValue 2 ] ) . | unsatisfiable | level
            ex:X owl:equivalentClass [ owl:onProperty ex:level ; owl:hasValue 'high' ] .                  | unsatisfiable | level
            ex:X owl:intersectionOf ( ex:Flood [ owl:onProperty ex:severity ; owl:hasValue 'Sever' ] ) .  | unsatisfiable | severity
            ex:X owl:equivalentClass [ owl:onProperty ex:level ; owl:someValuesFrom [ owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:minExclusive 1 ] [ xsd:maxExclusive 2 ]) ] ] . | unsatisfiable | level
            ex:Rain rdfs:subClassOf ex:Hazard . ex:X rdfs:subClassOf ex:Drill, [ owl:unionOf ( ex:Flood ex:Rain ) ] . | unsatisfiable | disjoint
            ex:X rdfs:subClassOf ex:Flood ; sh:property [ sh:path ex:severity ; sh:minCount 2 ] .         | unsatisfiable | needs 2 of severity
            ex:depth rdfs:subPropertyOf ex:level ; rdfs:range xsd:date .                                  | clashing-ranges | xsd:decimal by schema1:1
            ex:p rdfs:range xsd:string, xsd:integer .                                                     | clashing-ranges | xsd:integer
            ex:p rdfs:range xsd:positiveInteger, xsd:negativeInteger .                                    | clashing-ranges | xsd:negativeInteger
            ex:p rdfs:range xsd:string, ex:Flood .                                                        | clashing-ranges | Flood
            ex:p rdfs:range ex:Flood, ex:Drill .                                                          | clashing-ranges | Drill
            ex:p a owl:ObjectProperty ; rdfs:range xsd:string .                                           | clashing-ranges | owl:ObjectProperty
            ex:Flood sh:property [ sh:path ex:level ; sh:datatype xsd:double ] .                          | clashing-ranges | xsd:double
            ex:count owl:equivalentProperty shop:due ; rdfs:range xsd:int .                               | clashing-ranges | xsd:date in its source's schema
            ex:Surge rdfs:subClassOf ex:Flod .                                                            | dangling-term | allowed: Flood
            ex:p rdfs:domain <urn:ex/Flood> .                                                             | dangling-term | allowed: <urn:ex#Flood>
            ex:p rdfs:range xsd:datetime .                                                                | dangling-term | allowed: dateTime
            ex:p rdfs:subPropertyOf ob:timeStamp .                                                        | dangling-term | allowed: timestamp
            ex:Flood sh:property [ sh:path ex:levle ] .                                                   | dangling-term | allowed: level
            ex:Flood owl:hasKey ( ex:level ex:station ) .                                                 | dangling-term | station
            [] sh:targetClass ex:Fire .                                                                   | dangling-term | Fire
            ex:Flood rdfs:subClassOf <urn:elsewhere#Thing> .                                              | dangling-term | nor is anything in its namespace
            shop:stat owl:equivalentProperty ex:level .                                                   | dangling-term | allowed: state
            """)
    void findsTheMistakeWithItsPlace(String turtle, String code, String words) {
        assertThat(problems(turtle))
                .singleElement()
                .asString()
                .startsWith("schema1:2: ")
                .contains(words)
                .endsWith("[" + code + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        <urn:shoporder> rdfs:subClassOf ex:Hazard . <urn:shopstate> a rdf:Property . | urn:shop#order
        <urn:shop:order> rdfs:subClassOf ex:Hazard .                                 | urn:shop#order
        [] <urn:ontobus:corefrom> shop:order ; <urn:ontobus:coreto> ex:Flood .       | urn:ontobus:core#from
        ex:p rdfs:range <http://www.w3.org/2001/XMLSchemaint> .                      | http://www.w3.org/2001/XMLSchema#int
        ex:Surge rdfs:subClassOf <urn:exHazard> .                                    | urn:ex#Hazard
        """)
    void aNamespaceWithoutItsHashIsWarnedOfOnce(String turtle, String meant) {
        assertThat(ontology(ORDER_XSD, SOUND + turtle).warnings())
                .map(Problem::toString)
                .filteredOn(warning -> warning.contains("end its namespace with #"))
                .singleElement()
                .asString()
                .startsWith("schema1:2: ")
                .contains("is not <" + meant + ">");
    }

    @Test
    void aDeclaredNamesakeIsNoMistypedNamespace() {
        assertThat(ontology(ORDER_XSD, "ex:A a owl:Class . <urn:shop:order> a owl:Class .")
                        .warnings())
                .isEmpty();
    }

    @Test
    void aMappingFromSuchANamespaceIsToldTheWholeIri() {
        String mapping = "[] a ob:Mapping ; ob:from <urn:shoporder> ; ob:to ex:Flood ; ex:level 1 .";

        assertThat(refusal(() -> ontology(ORDER_XSD, SOUND + mapping)).allowed())
                .isEqualTo("<urn:shop#order>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ex:Flood rdfs:subClassOf ex:Flood, owl:Thing, <http://www.w3.org/ns/sosa/Observation> .",
                "ex:Spate owl:equivalentClass ex:Flood ; rdfs:subClassOf ex:Flood ; ob:preferred true .",
                "ex:steps rdfs:subPropertyOf ex:level ; rdfs:range xsd:int .",
                "ex:p rdfs:range [ owl:unionOf ( xsd:string xsd:int ) ] . ex:q rdfs:range [ owl:unionOf ( ex:Flood ex:Drill ) ] .",
                "ex:X owl:intersectionOf ( [ owl:onProperty shop:tag ; owl:hasValue 'a' ] [ owl:onProperty shop:tag ; owl:hasValue 'b' ] ) .",
                "ex:X owl:intersectionOf ( ex:Flood [ owl:onProperty ex:severity ; owl:hasValue 'Severe' ] [ owl:onProperty ex:level ; owl:hasValue 1 ] ) .",
                "ex:X owl:equivalentClass [ owl:onProperty ex:cause ; owl:someValuesFrom ex:X ] .",
                "ex:Flood sh:property [ sh:path ex:river ; sh:minCount 1 ; sh:datatype xsd:token ] ."
            })
    void passesASoundOntology(String turtle) {
        assertThat(problems(turtle)).isEmpty();
    }

    @Test
    void aCycleThatLeavesNoSingleNameStopsLoading() {
        assertThat(refusal(() -> ontology("ex:A rdfs:subClassOf ex:B .\nex:B rdfs:subClassOf ex:A ."))
                        .toString())
                .startsWith("schema0:1: ")
                .endsWith("A < B < A [cycle]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop:stat owl:equivalentProperty ex:status .                       | stat    | state
            ex:status owl:equivalentProperty shop:State .                      | State   | state
            shop:stat a owl:DatatypeProperty ; rdfs:subPropertyOf ex:status .  | stat    | state
            shop:Ordr rdfs:subClassOf ex:Sale .                                | Ordr    | order
            shop:order owl:hasKey ( shop:id shop:custmer ) .                   | custmer | customer
            [] sh:targetClass shop:order ; sh:property [ sh:path shop:tags ] . | tags    | tag
            """)
    void anyLoadWarnsOfAMisspeltSourceTerm(String turtle, String found, String meant) {
        assertThat(ontology(ORDER_XSD, "\n" + turtle).warnings())
                .singleElement()
                .asString()
                .startsWith("schema1:2: ")
                .contains("found \"" + found + "\"; allowed: " + meant)
                .endsWith("[dangling-term]");
    }

    @Test
    void warnsOfAnInnerElementThatIsUsedAsAType() {
        assertThat(ontology(ORDER_XSD, "shop:line rdfs:subClassOf ex:Sale .").warnings())
                .singleElement()
                .asString()
                .contains("line is no global element");
    }

    @Test
    void aDeclaredTermMayJoinASourcesNamespace() {
        assertThat(ontology(ORDER_XSD, """
                shop:coupon a rdf:Property ; owl:equivalentProperty ex:voucher .
                shop:Paid owl:equivalentClass [ owl:onProperty shop:state ; owl:hasValue 'paid' ] .""").warnings()).isEmpty();
    }

    @Test
    void theShippedOntologiesPass() {
        for (List<Path> paths : List.of(
                List.of(Path.of("../samples/flood/schemas")),
                List.of(Shared.path("data/paper/schemas")),
                List.of(
                        Path.of("../schemas/hazard"),
                        Shared.path("data/cap/schema"),
                        Shared.path("data/quakeml/schema"),
                        Shared.path("data/cot/schema"),
                        Shared.path("data/sosa-ssn/schema")))) {
            assertThat(Checks.run(Schemas.read(paths).files()))
                    .hasSize(4)
                    .allSatisfy(finding -> assertThat(finding.problems()).isEmpty());
        }
    }
}
