package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.refusal;
import static org.ontobus.testing.Fixtures.xsd;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;

class SchemaLoadingTest {
    @Test
    void aTypeHasAllItsParentsAndTheirProperties() {
        Ontology ontology =
                ontology("ex:C rdfs:subClassOf ex:A, ex:B . ex:a rdfs:domain ex:A . ex:b rdfs:domain ex:B .");

        assertThat(ontology.type("C").lineage())
                .extracting(EventType::name)
                .containsExactly("C", "A", "B", "BaseEvent");
        assertThat(ontology.type("C").shape().members())
                .extracting(Member::key)
                .containsExactly("a", "b", "id", "publisher", "timestamp");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop:customer owl:equivalentProperty ex:buyer .                                      | urn:ex#buyer
            shop:customer owl:equivalentProperty ex:buyer . shop:customer ob:preferred true .    | urn:shop#customer
            shop:customer owl:equivalentProperty ex:buyer, ob:publisher .                        | urn:ontobus:core#publisher
            shop:customer rdfs:subPropertyOf ex:buyer . ex:buyer rdfs:subPropertyOf shop:customer . | urn:ex#buyer
            """)
    void choosesOneOfEquivalentTerms(String mapping, String chosen) {
        assertThat(event(ontology(ORDER_XSD, mapping), order("")).root().children())
                .extracting(field -> field.property().iri())
                .containsExactly(chosen);
    }

    @Test
    void refusesEquivalentsWithNoSingleChoice() {
        assertThat(refusal(() -> ontology("\nex:A owl:equivalentClass ex:B .")).toString())
                .startsWith("schema0:2: ")
                .contains("<urn:ex#A>", "<urn:ex#B>", "ob:preferred");
    }

    @Test
    void refusesAnAmbiguousNameWithTheCandidates() {
        Ontology ontology = ontology(ORDER_XSD, "ex:order a owl:Class .");

        assertThat(refusal(() -> ontology.type("order")).allowed()).contains("shop:order", "ex:order");
        assertThat(ontology.type("ex:order").iri()).isEqualTo("urn:ex#order");
    }

    @Test
    void namesTheTermsOfASchemaWithoutANamespaceAfterItsRoot() {
        Ontology ontology = ontology("""
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="ping"><complexType>
                <attribute name="n" type="int"/></complexType></element></schema>""");

        assertThat(Format.NTRIPLES.write(event(ontology, "<ping n='1'/>")))
                .contains("<urn:ontobus:type:ping#ping>", "<urn:ontobus:type:ping#n>");
    }

    @Test
    void findsWhatAnXsdIncludesBesideIt(@TempDir Path folder) throws IOException {
        Path parts = Files.createDirectories(folder.resolve("my parts"));
        Files.writeString(parts.resolve("order.xsd"), ORDER_XSD);
        Path main = Files.writeString(
                folder.resolve("main.xsd"), xsd("<xs:include schemaLocation='./my%20parts/order.xsd'/>"));

        assertThat(Schemas.read(List.of(main)).compile().types())
                .extracting(EventType::name)
                .containsExactly("BaseEvent", "order", "Heartbeat", "Incident", "Aggregate", "QueryResult");
        assertThat(Schemas.read(List.of(folder)).compile().version())
                .isEqualTo(Schemas.read(List.of(main)).compile().version());
    }

    @Test
    void suppliesTheXmlNamespace() {
        Ontology ontology = ontology(xsd("""
                <xs:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://www.w3.org/2001/xml.xsd"/>
                <xs:element name="note"><xs:complexType><xs:attribute ref="xml:lang"/></xs:complexType></xs:element>"""));

        assertThat(Format.ECCO.write(event(ontology, "<note xmlns='urn:shop' xml:lang='de'/>")))
                .contains("xml:lang=\"de\"");
    }

    @Test
    void refusesABadSchemaByFileAndLine() {
        assertThat(refusal(() -> ontology(xsd("\n<xs:element name='a' type='xs:nonsense'/>")))
                        .toString())
                .startsWith("schema0:2: ")
                .contains("xs:nonsense");
        assertThat(refusal(() -> ontology(ORDER_XSD, "\n\nex:A a nope:Class .")).toString())
                .startsWith("schema1:3: ")
                .contains("nope");
        assertThat(refusal(() -> ontology(order(""))).toString()).startsWith("schema0: the file is XML, but no schema");
        assertThat(refusal(() -> ontology(ORDER_XSD, ORDER_XSD + "\n")).toString())
                .contains("order is also declared in schema0");
    }

    @Test
    void warnsOfWhatItDoesNotApply() {
        assertThat(ontology("ex:a owl:inverseOf ex:b .").warnings())
                .singleElement()
                .asString()
                .contains("owl:inverseOf is not applied");
    }

    @Test
    void aHermesTypeInheritsFromItsParentInAnyOrderOfFiles() {
        String message = """
                <h:hermes xmlns:h="http://www.cl.cam.ac.uk/~ey204"><type><addtype typename="%1$s" extends="%2$s">
                <xsd:schema xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:h" targetNamespace="urn:h">
                <include schemaLocation="%2$s"/>
                <complexType name="%1$sType"><complexContent><extension base="t:%2$sType">
                <all><element name="%3$s" type="xsd:int"/></all></extension></complexContent></complexType>
                <element name="%1$s" type="t:%1$sType"/></xsd:schema></addtype></type></h:hermes>""";
        Ontology ontology =
                ontology(message.formatted("Child", "Parent", "c"), message.formatted("Parent", "BaseEvent", "p"));

        assertThat(ontology.type("Child").lineage())
                .extracting(EventType::name)
                .containsExactly("Child", "Parent", "BaseEvent");
        assertThat(Format.JSONLD.write(event(ontology, "<t:Child xmlns:t='urn:h'><p>1</p><c>2</c></t:Child>")))
                .contains("\"p\":1,\"c\":2");
        assertThat(refusal(() -> event(ontology, "<t:Child xmlns:t='urn:h'><c>2</c></t:Child>"))
                        .message())
                .startsWith("p is required");
        assertThat(refusal(() -> ontology(message.formatted("Child", "Nobody", "c")))
                        .found())
                .isEqualTo("Nobody");
    }
}
