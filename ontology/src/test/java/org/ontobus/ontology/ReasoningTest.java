package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;

class ReasoningTest {
    private static final String FLOODS = """
            ex:Hazard rdfs:subClassOf ob:BaseEvent . ex:Flood rdfs:subClassOf ex:Hazard . ex:Fire rdfs:subClassOf ex:Hazard .
            ex:severity rdfs:domain ex:Hazard . ex:level rdfs:domain ex:Flood . ex:area rdfs:domain ex:Hazard ; rdfs:range ex:Area .
            """;

    private static List<String> types(Ontology ontology, String document) {
        return event(ontology, document.startsWith("<") || document.startsWith("{") ? document : PREFIXES + document)
                .types()
                .stream()
                .map(EventType::name)
                .toList();
    }

    @Test
    void anEventThatQualifiesKeepsItsOwnTypeAndGainsTheDefinedOne() {
        Ontology ontology = ontology(FLOODS + """
                ex:SevereFlood rdfs:subClassOf ex:Emergency ;
                  owl:equivalentClass [ owl:intersectionOf ( ex:Flood [ owl:onProperty ex:severity ; owl:hasValue 'Severe' ] ) ] .""");

        assertThat(types(ontology, "[] a ex:Flood ; ex:severity 'Severe' ."))
                .startsWith("Flood")
                .containsExactlyInAnyOrder("Flood", "Hazard", "BaseEvent", "SevereFlood", "Emergency");
        assertThat(types(ontology, "{\"@type\": \"Flood\", \"severity\": \"Severe\"}"))
                .contains("SevereFlood");
        assertThat(types(ontology, "[] a ex:Flood ; ex:severity 'Minor' .")).doesNotContain("SevereFlood");
        assertThat(types(ontology, "[] a ex:Fire ; ex:severity 'Severe' .")).doesNotContain("SevereFlood");
        assertThat(types(ontology, "[] a ex:SevereFlood .")).contains("Flood", "Emergency");
        assertThat(ontology.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:minExclusive 5 ]) ]          | 5.5e0 | 5
            [ owl:onDatatype xsd:double ; owl:withRestrictions ([ xsd:minInclusive '5' ]) ]         | ' 5 ' | 'high'
            [ owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:maxInclusive 5 ]) ]          | 4.0   | 4.5
            [ owl:onDatatype xsd:double ; owl:withRestrictions ([ xsd:minInclusive 0 ]) ]           | 'INF'^^xsd:double | 'NaN'^^xsd:double
            [ owl:onDatatype xsd:dateTime ; owl:withRestrictions ([ xsd:maxExclusive '2030-01-01T12:00:00Z'^^xsd:dateTime ]) ] \
                 | '2030-01-01T12:30:00+01:00'^^xsd:dateTime | '2030-01-01T12:00:00Z'^^xsd:dateTime
            [ owl:onDatatype xsd:string ; owl:withRestrictions ([ xsd:pattern '[A-Z]{2}' ]) ]       | 'DE'  | 'DEU'
            [ owl:onDatatype xsd:string ; owl:withRestrictions ([ xsd:maxLength 1 ]) ]              | '😀'  | 'ab'
            [ owl:onDatatype rdf:PlainLiteral ; owl:withRestrictions ([ rdf:langRange 'en' ]) ]     | 'a'@en-GB | 'a'@de
            [ a rdfs:Datatype ; owl:oneOf ('Severe' 'Extreme') ]                                    | 'Extreme' | 'Minor'
            [ owl:unionOf (xsd:boolean xsd:date) ]                                                  | true  | 2
            [ owl:datatypeComplementOf [ owl:oneOf (0) ] ]                                          | 1     | 0.0
            ex:Deep                                                                                 | 11    | 9
            [ owl:oneOf (ex:red ex:amber) ]                                                         | ex:red | ex:green
            ex:Loud                                                                                 | ex:red | ex:amber
            [ owl:onProperty ex:rank ; owl:hasValue 2 ]                                             | ex:amber | ex:red
            """)
    void someValueIsInTheRange(String range, String inside, String outside) {
        Ontology ontology = ontology("""
                ex:Deep a rdfs:Datatype ; owl:equivalentClass [ owl:onDatatype xsd:int ; owl:withRestrictions ([ xsd:minInclusive 10 ]) ] .
                ex:red a ex:Loud ; ex:rank 3 . ex:amber ex:rank 2 . ex:Loud a owl:Class . ex:Thing a owl:Class .
                ex:Found owl:equivalentClass [ owl:onProperty ex:v ; owl:someValuesFrom %s ] .""".formatted(range));

        assertThat(types(ontology, "[] a ex:Thing ; ex:v " + outside + ", " + inside + " ."))
                .contains("Found");
        assertThat(types(ontology, "[] a ex:Thing ; ex:v " + outside + " .")).doesNotContain("Found");
        assertThat(ontology.warnings()).isEmpty();
    }

    @Test
    void definesClassesOverXmlByEquivalentsNestedNodesAndTextBesideAttributes() {
        Ontology ontology = ontology(ORDER_XSD, """
                shop:price owl:equivalentProperty ex:cost . shop:line rdfs:subPropertyOf ex:part .
                ex:Dear owl:intersectionOf ( shop:order [ owl:onProperty ex:part ; owl:someValuesFrom [ owl:onProperty shop:price ;
                  owl:someValuesFrom [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:minInclusive 100 ]) ] ] ] ) .""");
        String line = "<line><sku>a</sku><price currency='EUR'>%s</price></line>";

        assertThat(types(ontology, order(line.formatted(5) + line.formatted(100))))
                .contains("Dear");
        assertThat(types(ontology, order(line.formatted(99.99)))).doesNotContain("Dear");
    }

    @Test
    void anEventThatIsOnlySaidToBeInOneDefinedClassIsInThoseThatCoverIt() {
        String above = " owl:equivalentClass [ owl:onProperty ex:level ; owl:someValuesFrom"
                + " [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:minInclusive %d ]) ] ] .";
        Ontology ontology = ontology(FLOODS + "ex:High" + above.formatted(3) + "ex:Higher" + above.formatted(5)
                + "ex:Highest" + above.formatted(9));

        assertThat(types(ontology, "[] a ex:Higher ."))
                .contains("High", "Flood")
                .doesNotContain("Highest");
    }

    @Test
    void aSuperpropertyHasEachTranslationOfTheSameText() {
        Ontology ontology = ontology(
                FLOODS
                        + "ex:town rdfs:subPropertyOf ex:name . ex:Local owl:equivalentClass [ owl:onProperty ex:name ; owl:hasValue 'Berlin'@de ] .");

        assertThat(types(ontology, "[] a ex:Flood ; ex:town 'Berlin'@en, 'Berlin'@de ."))
                .contains("Local");
    }

    @Test
    void aDefinedClassesTopicTakesOnlyWhatQualifies() {
        Ontology ontology = ontology(
                FLOODS + "ex:Severe owl:equivalentClass [ owl:onProperty ex:severity ; owl:hasValue 'Severe' ] .");
        String flood = "<Flood xmlns='urn:ex#'><severity> %s </severity></Flood>";
        EventType topic = ontology.type("Severe");

        assertThat(reader(ontology).read(flood.formatted("Severe"), null, topic).events())
                .singleElement()
                .extracting(Event::type)
                .isEqualTo(ontology.type("Flood"));
        assertThat(refusal(() -> reader(ontology).read(flood.formatted("Minor"), null, topic))
                        .code())
                .isEqualTo(Code.WRONG_TYPE);
    }

    @Test
    void aUnionIsBelowWhatAllItsMembersAreBelow() {
        Ontology ontology = ontology(FLOODS + "ex:Natural owl:equivalentClass [ owl:unionOf ( ex:Flood ex:Fire ) ] .");

        assertThat(types(ontology, "[] a ex:Fire .")).contains("Natural");
        assertThat(types(ontology, "[] a ex:Natural .")).containsExactly("Natural", "Hazard", "BaseEvent");
    }

    @Test
    void aDomainGivesItsTypeButSeveralGiveNone() {
        Ontology ontology = ontology(FLOODS + "ex:cause rdfs:domain ex:Flood, ex:Fire .");

        assertThat(types(ontology, "[] a ex:Hazard ; ex:level 2 ."))
                .startsWith("Hazard")
                .contains("Flood");
        assertThat(types(ontology, "[] ex:severity 'Minor' ; ex:level 2 .")).startsWith("Flood");
        assertThat(types(ontology, "[] a ex:Flood ; ex:cause 'rain' .")).doesNotContain("Fire");
    }

    @Test
    void aLinkedEventOfTheSameDocumentHasItsType() {
        Ontology ontology = ontology(
                FLOODS + "ex:Aftermath owl:equivalentClass [ owl:onProperty ex:after ; owl:someValuesFrom ex:Fire ] .");

        assertThat(reader(ontology)
                        .read(PREFIXES + "ex:1 a ex:Flood ; ex:after ex:2 . ex:2 a ex:Fire .")
                        .events())
                .extracting(event -> event.types().contains(ontology.type("Aftermath")))
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ex:Flood owl:disjointWith ex:Fire .",
                "[] a owl:AllDisjointClasses ; owl:members ( ex:Area ex:Flood ex:Fire ) .",
                "ex:Natural owl:disjointUnionOf ( ex:Flood ex:Fire ) .",
                "ex:Fire rdfs:subClassOf [ owl:complementOf ex:Flood ] ."
            })
    void anEventOfDisjointTypesIsRefusedOrReported(String axiom) {
        String both = PREFIXES + "\n[] a ex:Fire ; ex:level 2 .";

        assertThat(refusal(() -> event(ontology(FLOODS + axiom), both)).toString())
                .matches("line 2: /Fire: it is both F\\w+ and F\\w+, which are disjoint by schema0:3 \\[inconsistent]");
        assertThat(reader(ontology(FLOODS + axiom + " ex:Hazard ob:validation 'report' ."))
                        .read(both)
                        .warnings())
                .extracting(Problem::code)
                .contains(Code.INCONSISTENT);
        assertThat(types(ontology(FLOODS + axiom), "[] a ex:Fire .")).contains("Fire");
    }

    @Test
    void aNodeMayNotBeOutsideItsRange() {
        Ontology ontology = ontology(FLOODS + """
                ex:Area owl:disjointWith ex:Person .
                ex:level rdfs:range [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:minInclusive 0 ]) ] .""");

        assertThat(refusal(() -> types(ontology, "[] a ex:Flood ; ex:area [ a ex:Person ] ."))
                        .path())
                .isEqualTo("/Flood/area");
        assertThat(refusal(() -> types(ontology, "[] a ex:Flood ; ex:level -1 ."))
                        .found())
                .isEqualTo("-1");
        assertThat(types(ontology, "[] a ex:Flood ; ex:level 1 ; ex:area [] .")).contains("Flood");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            owl:equivalentClass [ owl:onProperty ex:area ; owl:maxCardinality 1 ]     | owl:maxCardinality is not understood, so no event qualifies for X
            owl:equivalentClass [ owl:onProperty ex:area ; owl:allValuesFrom ex:Area ] | owl:allValuesFrom cannot be concluded
            owl:equivalentClass [ owl:complementOf ex:Fire ]                          | owl:complementOf cannot be concluded
            owl:equivalentClass [ owl:onProperty [ owl:inverseOf ex:area ] ; owl:hasValue ex:a ] | owl:inverseOf is not understood
            owl:equivalentClass [ owl:onProperty ex:level ; owl:hasvalue 2 ]          | owl:hasvalue is not applied
            owl:equivalentClass [ owl:onProperty ex:level ; owl:someValuesFrom [ owl:onDatatype xsd:int ; owl:withRestrictions ([ xsd:totalDigits 1 ]) ] ] | xsd:totalDigits is not understood
            rdfs:subClassOf [ owl:onProperty ex:level ; owl:hasValue 2 ]              | makes no event qualify
            rdfs:subClassOf [ owl:onProperty ex:level ; owl:cardinality 2 ]           | owl:cardinality is not applied
            a owl:Class . ex:near a owl:TransitiveProperty                            | owl:TransitiveProperty is not applied
            a owl:Class . ex:a owl:sameAs ex:b                                        | owl:sameAs is not applied
            """)
    void warnsOfWhatItDoesNotUnderstandAndConcludesNothingFromIt(String axiom, String warning) {
        Ontology ontology = ontology(FLOODS + "ex:X " + axiom + " .");

        assertThat(ontology.warnings())
                .anySatisfy(problem ->
                        assertThat(problem.toString()).startsWith("schema0:3: ").contains(warning));
        assertThat(types(ontology, "[] a ex:Flood ; ex:level 2 ; ex:area [] .")).doesNotContain("X");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[ owl:intersectionOf ex:Flood ]",
                "_:x . _:x owl:unionOf ( _:x ex:Fire )",
                "[ owl:onProperty ex:v ; owl:someValuesFrom [ owl:onDatatype xsd:string ; owl:withRestrictions ([ xsd:pattern '(' ]) ] ]",
                "[ owl:onProperty ex:v ; owl:someValuesFrom [ owl:onDatatype xsd:int ; owl:withRestrictions ([ xsd:minInclusive 'x'^^xsd:int ]) ] ]"
            })
    void refusesAMalformedExpression(String expression) {
        assertThat(refusal(() -> ontology(FLOODS + "ex:X owl:equivalentClass " + expression + " ."))
                        .toString())
                .startsWith("schema0:3: ")
                .endsWith("[bad-schema]");
    }
}
