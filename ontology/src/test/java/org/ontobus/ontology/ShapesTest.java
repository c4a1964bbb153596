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

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

class ShapesTest {
    private static final String FLOOD = """
            ex:Flood a owl:Class, sh:NodeShape ; sh:property
              [ sh:path ex:severity ; sh:minCount 1 ; sh:maxCount 1 ; sh:in ( 'Minor' 'Severe' ) ] ,
              [ sh:path ex:level ; sh:maxCount 1 ; sh:datatype xsd:decimal ; sh:minInclusive 0 ] ,
              [ sh:path ex:day ; sh:datatype xsd:date ] ,
              [ sh:path ex:note ; sh:maxLength 3 ; sh:severity sh:Warning ] ,
              [ sh:path ex:hint ; sh:maxLength 3 ; sh:severity sh:Info ] ,
              [ sh:path ex:area ; sh:node ex:AreaShape ] .
            ex:AreaShape sh:property [ sh:path ex:size ; sh:minCount 1 ; sh:maxCount 1 ; sh:datatype xsd:integer ] ,
              [ sh:path ex:part ; sh:node ex:AreaShape ] .
            """;

    private static String outcome(Ontology ontology, String document) {
        try {
            List<Problem> warnings = reader(ontology)
                    .read(document.matches("(?s)[<{].*") ? document : PREFIXES + document)
                    .warnings();
            return warnings.isEmpty() ? "passes" : "warns";
        } catch (RefusedException e) {
            return "refuses";
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ex:severity 'Minor' ; ex:level 1.5 ; ex:area [ ex:size 1 ]            | passes  | passes  | passes
            ex:level 1.5                                                          | refuses | refuses | warns
            ex:severity 'Minor', 'Severe'                                         | refuses | refuses | warns
            ex:severity 'Bad'                                                     | refuses | refuses | warns
            ex:severity 'Minor' ; ex:level '1.5'                                  | refuses | refuses | warns
            ex:severity 'Minor' ; ex:area [ ex:size 1 ; ex:part [] ]              | refuses | refuses | warns
            ex:severity 'Minor' ; ex:note 'long'                                  | warns   | refuses | warns
            ex:severity 'Minor' ; ex:day '2030-01-01T12:00:00Z'^^xsd:dateTime     | warns   | refuses | warns
            ex:severity 'Minor' ; ex:hint 'long'                                  | warns   | warns   | warns
            """)
    void followsTheTypesModeOfValidation(String content, String tolerant, String strict, String report) {
        assertThat(Stream.of("tolerant", "strict", "report")
                        .map(mode -> outcome(
                                ontology(FLOOD + "ex:Flash rdfs:subClassOf ex:Flood ; ob:validation '" + mode + "' ."),
                                "[] a ex:Flash ; " + content + " .")))
                .containsExactly(tolerant, strict, report);
    }

    @Test
    void aRefusalNamesThePlaceAndTheCauseWithinANestedShape() {
        assertThat(refusal(() -> event(
                        ontology(FLOOD),
                        PREFIXES
                                + "[] a ex:Flood ; ex:severity 'Minor' ; ex:area [ ex:size 1 ],\n[ ex:size 'big' ] .")))
                .hasToString(
                        "line 2: /Flood/area[2]/size: the value is not allowed; found \"big\"; allowed: xsd:integer [bad-value]");
        assertThat(refusal(() -> event(ontology(FLOOD), PREFIXES + "[] a ex:Flood .")))
                .hasToString("line 1: /Flood: severity is required [missing]");
    }

    @Test
    void shapesGiveJsonItsCountsAndDatatypes() {
        Event event = event(ontology(FLOOD), """
                {"@type": "Flood", "severity": "Minor", "level": 2, "note": "a", "area": {"size": "7", "part": {"size": 1}}}""");

        assertThat(Format.JSONLD.write(event))
                .contains("\"severity\":\"Minor\",\"level\":2,\"note\":[\"a\"],\"area\":[{", "\"size\":7,\"part\":[{");
        assertThat(Format.TURTLE.write(event)).contains("\"2\"^^xsd:decimal");
        assertThat(outcome(ontology(FLOOD), Format.JSONLD.write(event))).isEqualTo("passes");
    }

    @Test
    void typesTheTextOfXmlThatHasNoSchema() {
        String flood =
                "<Flood xmlns='urn:ex#'><severity>\n Minor\n</severity><level> %s </level><area size='3'/></Flood>";

        assertThat(Format.JSONLD.write(event(ontology(FLOOD), flood.formatted("1.5"))))
                .contains("\"severity\":\"Minor\",\"level\":1.5", "\"size\":3");
        assertThat(refusal(() -> event(ontology(FLOOD), flood.formatted("-1"))))
                .hasToString(
                        "line 3: /Flood/level: the value is not allowed; found \"-1\"; allowed: at least 0 [bad-value]");
    }

    @Test
    void bindsASourcesEventsUnderAnyEquivalentName() {
        Ontology ontology = ontology(ORDER_XSD, """
                shop:order rdfs:subClassOf ex:Sale . shop:customer owl:equivalentProperty ex:buyer . shop:line rdfs:range ex:Line .
                [] sh:targetClass ex:Sale ; sh:property [ sh:path shop:customer ; sh:pattern '^c' ] , [ sh:path shop:line ; sh:class ex:Line ] ,
                  [ sh:path ( shop:line shop:quantity ) ; sh:maxInclusive 9 ] .
                [] sh:targetClass ex:Line ; sh:property [ sh:path shop:weight ; sh:datatype xsd:decimal ; sh:maxExclusive 10 ] .""");

        assertThat(outcome(ontology, order("<line><sku>a</sku><quantity>9</quantity><weight>9.5</weight></line>")))
                .isEqualTo("passes");
        assertThat(refusal(() -> event(ontology, order("", "<customer>x</customer>")))
                        .path())
                .isEqualTo("/order/buyer");
        assertThat(refusal(() -> event(ontology, order("<line><sku>a</sku><weight>10</weight></line>")))
                        .path())
                .isEqualTo("/order/line/weight");
        assertThat(refusal(() -> event(ontology, order("<line><sku>a</sku><quantity>10</quantity></line>")))
                        .path())
                .isEqualTo("/order/line/quantity");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [ ex:size 1 ]   | passes
            [ a ex:Town ]   | passes
            ex:known        | passes
            ex:other        | passes
            [ a ex:Person ] | refuses
            ex:unknown      | refuses
            'text'          | refuses
            """)
    void aNodeIsOfTheClassThatIsStatedOrElseOfItsRange(String area, String outcome) {
        for (String path : List.of("ex:area", "[ sh:alternativePath ( ex:area ex:place ) ]")) {
            Ontology ontology = ontology(
                    "ex:Flood rdfs:subClassOf ob:BaseEvent ; sh:property [ sh:path " + path + " ; sh:class ex:Area ] ."
                            + " ex:area rdfs:range ex:Area . ex:size a rdf:Property . ex:Town rdfs:subClassOf ex:Area . ex:known a ex:Town ."
                            + " ex:Siege rdfs:subClassOf ex:Area, ob:BaseEvent .");

            assertThat(outcome(ontology, "ex:other a ex:Siege . [] a ex:Flood ; ex:area " + area + " ."))
                    .as(path)
                    .isEqualTo(outcome);
        }
    }

    @Test
    void anXsiTypeLeavesANodeInItsRange() {
        Ontology ontology = ontology(
                Fixtures.xsd("""
        <xs:complexType name="Place"/>
        <xs:complexType name="Town"><xs:complexContent><xs:extension base="shop:Place"/></xs:complexContent></xs:complexType>
        <xs:element name="trip"><xs:complexType><xs:sequence><xs:element name="to" type="shop:Place"/></xs:sequence></xs:complexType></xs:element>"""),
                "shop:to rdfs:range ex:Area . ex:Area a owl:Class . [] sh:targetClass shop:trip ; sh:property [ sh:path shop:to ; sh:class ex:Area ] .");

        assertThat(
                        outcome(
                                ontology,
                                "<trip xmlns='urn:shop' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'><to xsi:type='Town'/></trip>"))
                .isEqualTo("passes");
    }

    @Test
    void aShapeOnADefinedClassBindsWhatQualifies() {
        Ontology ontology = ontology(FLOOD + """
                ex:Severe owl:intersectionOf ( ex:Flood [ owl:onProperty ex:severity ; owl:hasValue 'Severe' ] ) ;
                  sh:property [ sh:path ex:area ; sh:minCount 1 ; sh:class ex:Small ] .
                ex:Small owl:equivalentClass [ owl:onProperty ex:size ; owl:hasValue 1 ] .""");

        assertThat(Stream.of(
                                "'Minor'",
                                "'Severe'",
                                "'Severe' ; ex:area [ ex:size 2 ]",
                                "'Severe' ; ex:area [ ex:size 1 ]")
                        .map(content -> outcome(ontology, "[] a ex:Flood ; ex:severity " + content + " .")))
                .containsExactly("passes", "refuses", "refuses", "passes");
    }

    @Test
    void aRecursiveShapeEndsOnACycleInTheData() {
        String cycle =
                "[] a ex:Flood ; ex:severity 'Minor' ; ex:area ex:a . ex:a ex:size 1 ; ex:part ex:b . ex:b ex:part ex:a ; ex:size ";

        assertThat(outcome(ontology(FLOOD), cycle + "2 .")).isEqualTo("passes");
        assertThat(outcome(ontology(FLOOD), cycle + "2.5 .")).isEqualTo("refuses");
    }

    @Test
    void aClosedShapeAllowsTheSuperpropertiesThatFollow() {
        Ontology ontology = ontology("""
                ex:Note a owl:Class ; ob:validation 'strict' ; sh:closed true ; sh:ignoredProperties ( rdf:type ) ; sh:property [ sh:path ex:at ] .
                ex:at rdfs:subPropertyOf ob:timestamp . ex:free a rdf:Property .""");

        assertThat(outcome(ontology, "[] a ex:Note ; ex:at '2030-01-01' .")).isEqualTo("passes");
        assertThat(refusal(() -> event(ontology, PREFIXES + "[] a ex:Note ; ex:free 1 ."))
                        .code())
                .isEqualTo(Code.UNDECLARED);
    }

    /** A path of one step is checked in the plan, and the same step as an alternative of itself by Jena. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        sh:property [ sh:path ex:size ; sh:minCount 1 ]                | ex:size 1              | passes
        sh:property [ sh:path ex:size ; sh:minCount 1 ]                | ex:free 1              | refuses
        sh:or ( [ sh:path ex:part ; sh:property ex:Sized ] )           | ex:part [ ex:size 1 ]  | passes
        sh:or ( [ sh:path ex:part ; sh:property ex:Sized ] )           | ex:size 1 ; ex:part [] | refuses
        sh:closed true ; sh:property ex:Sized                          | ex:size 1              | passes
        sh:closed true ; sh:property ex:Sized                          | ex:size 1 ; ex:free 1  | refuses
        sh:closed false ; sh:property ex:Sized                         | ex:size 1 ; ex:free 1  | passes
        sh:class ex:Area ; sh:node [ sh:closed true ; sh:property ex:Sized ] | ex:size 1        | passes
        sh:node [ sh:closed true ; sh:property ex:Sized ]              | a ex:Area ; ex:size 1  | refuses
        """)
    void jenaAndThePlanAgreeOnNestedAndClosedShapes(String shape, String area, String expected) {
        for (String path : List.of("ex:area", "[ sh:alternativePath ( ex:area ex:area ) ]")) {
            Ontology ontology = ontology("""
                ex:Note a owl:Class ; ob:validation 'strict' ; sh:property [ sh:path %s ; %s ] .
                ex:Sized sh:path ex:size ; sh:minCount 1 .
                ex:Area a owl:Class . ex:area rdfs:domain ex:Note ; rdfs:range ex:Area .
                ex:free a rdf:Property . ex:part a rdf:Property . ex:size a rdf:Property .""".formatted(path, shape));

            assertThat(outcome(ontology, "[] a ex:Note ; ex:area [ " + area + " ] ."))
                    .as(path)
                    .isEqualTo(expected);
        }
    }

    @Test
    void runsSparqlConstraintsAndTheOntologysOwnComponents() {
        Ontology ontology = ontology(FLOOD + """
                ex:names sh:declare [ sh:prefix 'ex' ; sh:namespace 'urn:ex#'^^xsd:anyURI ] .
                ex:Flood sh:sparql [ sh:prefixes ex:names ; sh:message 'a severe flood is at least 2 m deep' ;
                    sh:select 'SELECT $this ?value { $this ex:severity "Severe" ; ex:level ?value FILTER (?value < 2) }' ] ;
                  sh:property [ sh:path ex:code ; ex:multipleOf 5 ] .
                ex:Multiple a sh:ConstraintComponent ; sh:parameter [ sh:path ex:multipleOf ] ;
                  sh:validator [ a sh:SPARQLAskValidator ; sh:ask 'ASK { FILTER (FLOOR($value / $multipleOf) * $multipleOf = $value) }' ] .""");

        assertThat(ontology.warnings()).isEmpty();
        assertThat(outcome(ontology, "[] a ex:Flood ; ex:severity 'Severe' ; ex:level 2.5 ; ex:code 10 ."))
                .isEqualTo("passes");
        assertThat(outcome(ontology, "[] a ex:Flood ; ex:severity 'Minor' ; ex:code 11 ."))
                .isEqualTo("refuses");
        assertThat(refusal(() -> event(ontology, PREFIXES + "[] a ex:Flood ; ex:severity 'Severe' ; ex:level 1.5 .")))
                .hasToString("line 1: /Flood/level: a severe flood is at least 2 m deep; found \"1.5\" [constraint]");
    }

    /** Jena swallows what is thrown within a filter, which must not let the event pass. */
    @ParameterizedTest
    @ValueSource(strings = {"%s", "FILTER EXISTS { %s }"})
    void cutsOffAQueryThatRunsAway(String around) {
        Ontology ontology =
                ontology("ex:n rdfs:domain ex:Note . ex:Note a owl:Class ; sh:sparql [ sh:select 'SELECT $this { "
                        + around.formatted("$this <urn:ex#n> ?a, ?b, ?c, ?d FILTER (?a + ?b + ?c + ?d < 0)")
                        + " }' ] .");
        String many = IntStream.range(0, 200).mapToObj(Integer::toString).collect(joining(", "));

        assertThat(outcome(ontology, "[] a ex:Note ; ex:n 1, 2, 3 .")).isEqualTo("passes");
        assertThat(refusal(() -> event(ontology, PREFIXES + "[] a ex:Note ; ex:n " + many + " ."))
                        .toString())
                .contains("the shape at schema0:1 is cut off", "[too-large]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sh:property [ sh:path ex:p ; sh:minCount 'one' ]       | bad-schema
            sh:property [ sh:minCount 1 ]                          | bad-schema
            sh:property [ sh:path ex:p ; sh:in 'a' ]               | bad-schema
            sh:property [ sh:path ex:p ; sh:pattern '(' ]          | bad-schema
            sh:property [ sh:path ex:p ; sh:nodeKind sh:Iri ]      | bad-schema
            sh:property [ sh:path 'p' ]                            | bad-schema
            sh:property [ sh:path ex:p ; sh:datatype 'string' ]    | bad-schema
            sh:closed 'yes'                                        | bad-schema
            sh:minCount 1                                          | bad-schema
            sh:sparql [ sh:select 'SELECT' ]                       | bad-schema
            sh:sparql [ sh:select 'SELECT $this { FILTER EXISTS { SERVICE <urn:elsewhere> { ?s ?p ?o } } }' ] | not-fetched
            sh:sparql [ sh:select 'SELECT $this { FILTER (<java:org.example.Absent>(1)) }' ]                 | not-fetched
            """)
    void refusesAnIllFormedShapeOnLoading(String shape, String code) {
        assertThat(refusal(() -> ontology("\nex:Note a owl:Class ; " + shape + " ."))
                        .toString())
                .startsWith("schema0:2: ")
                .endsWith("[" + code + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ex:Note a owl:Class ; sh:property [ sh:path ex:p ; sh:minCont 1 ] .       | sh:minCont is not applied
            ex:S a sh:NodeShape ; sh:property [ sh:path ex:p ; sh:minCount 1 ] .      | has no target
            ex:Note a owl:Class ; sh:node ex:Absent .                                 | no loaded file describes this shape
            ex:Note a owl:Class ; sh:rule [] .                                        | sh:rule is not applied
            """)
    void warnsOfAShapeThatHasNoEffect(String schema, String warning) {
        assertThat(ontology(schema).warnings()).singleElement().asString().contains(warning);
    }
}
