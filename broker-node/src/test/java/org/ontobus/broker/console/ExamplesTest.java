package org.ontobus.broker.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

class ExamplesTest {
    private static final String SCHEMA = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:shop" xmlns="urn:example:shop" elementFormDefault="qualified">
              <xs:element name="Code"><xs:complexType><xs:sequence>
                <xs:element name="digits"><xs:simpleType><xs:restriction base="xs:string"><xs:pattern value="Q[0-9]{9}"/></xs:restriction></xs:simpleType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
              <xs:element name="Order"><xs:complexType>
                <xs:sequence>
                  <xs:choice><xs:element name="due" type="xs:date"/><xs:element name="asap" type="xs:boolean"/></xs:choice>
                  <xs:element name="size"><xs:simpleType><xs:restriction base="xs:int"><xs:minInclusive value="30"/></xs:restriction></xs:simpleType></xs:element>
                  <xs:element name="price"><xs:complexType><xs:simpleContent><xs:extension base="xs:decimal">
                    <xs:attribute name="currency" type="xs:string" fixed="EUR" use="required"/>
                  </xs:extension></xs:simpleContent></xs:complexType></xs:element>
                  <xs:element ref="Order" minOccurs="0"/>
                </xs:sequence>
              </xs:complexType></xs:element>
            </xs:schema>""";

    @Test
    void takesValuesFromTheListsOfShapes() {
        Ontology ontology = new Schemas(List.of(new SchemaFile("lamp.ttl", """
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix sh: <http://www.w3.org/ns/shacl#> .
        @prefix : <urn:example:lamp#> .
        :Lamp rdfs:subClassOf <urn:ontobus:core#BaseEvent> .
        :colour rdfs:domain :Lamp ; rdfs:range <http://www.w3.org/2001/XMLSchema#string> .
        [] sh:targetClass :Lamp ; sh:property [ sh:path :colour ; sh:in ("red" "green") ] .
        """))).compile();

        assertThat(new Examples(ontology, Instant.EPOCH).ofAny(List.of(ontology.type("Lamp"))))
                .contains("\"colour\": \"red\"");
    }

    @Test
    void makesAValidEventOfTheFirstTypeForWhichItCan() {
        Ontology ontology = new Schemas(List.of(new SchemaFile("shop.xsd", SCHEMA))).compile();
        String example = new Examples(ontology, Instant.parse("2031-03-14T06:30:00Z"))
                .ofAny(List.of(ontology.type("Code"), ontology.type("Order")));

        assertThat(example)
                .contains("\"due\": \"2031-03-14\"", "\"size\": 30", "EUR")
                .doesNotContain("asap");
        assertThat(new EventReader(ontology).read(example).warnings()).isEmpty();
    }
}
