package org.ontobus.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;

/** Small schemas and events, written in the tests that use them. */
public final class Fixtures {
    public static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    public static final String PREFIXES = """
            @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
            @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . \
            @prefix sh: <http://www.w3.org/ns/shacl#> . @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> . @prefix shop: <urn:shop#> . \
            """;

    /** An order, with something of each kind: attributes, facets, repeats, nesting, a choice and a wildcard. */
    public static final String ORDER_XSD = xsd("""
            <xs:element name="order"><xs:complexType>
              <xs:sequence>
                <xs:element name="customer" type="xs:string"/>
                <xs:element name="state" minOccurs="0"><xs:simpleType><xs:restriction base="xs:string">
                  <xs:enumeration value="open"/><xs:enumeration value="paid"/>
                </xs:restriction></xs:simpleType></xs:element>
                <xs:element name="due" type="xs:date" minOccurs="0"/>
                <xs:element name="rush" type="xs:boolean" minOccurs="0" default="true"/>
                <xs:element name="tag" type="xs:string" minOccurs="0" maxOccurs="unbounded"/>
                <xs:element name="line" minOccurs="0" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:choice><xs:element name="sku" type="xs:string"/><xs:element name="gift" type="xs:string"/></xs:choice>
                  <xs:element name="quantity" type="xs:long" minOccurs="0" maxOccurs="unbounded" nillable="true"/>
                  <xs:element name="weight" type="xs:double" minOccurs="0"/>
                  <xs:element name="price" minOccurs="0"><xs:complexType><xs:simpleContent>
                    <xs:extension base="xs:decimal"><xs:attribute name="currency" type="xs:string"/></xs:extension>
                  </xs:simpleContent></xs:complexType></xs:element>
                </xs:sequence></xs:complexType></xs:element>
                <xs:element name="extra" minOccurs="0"><xs:complexType><xs:sequence>
                  <xs:any processContents="skip" minOccurs="0" maxOccurs="unbounded"/>
                </xs:sequence></xs:complexType></xs:element>
              </xs:sequence>
              <xs:attribute name="id" type="xs:int"/>
              <xs:attribute name="timestamp" type="xs:dateTime"/>
            </xs:complexType></xs:element>
            """);

    private Fixtures() {}

    public static String xsd(String body) {
        return "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:shop='urn:shop' targetNamespace='urn:shop'"
                + " elementFormDefault='qualified'>" + body + "</xs:schema>";
    }

    public static String order(String attributes, String content) {
        return "<order xmlns='urn:shop' " + attributes + ">" + content + "</order>";
    }

    public static String order(String afterCustomer) {
        return order("", "<customer>c</customer>" + afterCustomer);
    }

    /** The files are called schema0, schema1 and so on. Turtle gets the usual prefixes, on its first line. */
    public static Schemas schemas(String... texts) {
        return new Schemas(IntStream.range(0, texts.length)
                .mapToObj(i -> new SchemaFile(
                        "schema" + i,
                        texts[i].startsWith("<") || texts[i].startsWith("{") ? texts[i] : PREFIXES + texts[i]))
                .toList());
    }

    public static Ontology ontology(String... texts) {
        return schemas(texts).compile();
    }

    /** With the clock at noon, and identities that count up from 1. */
    public static EventReader reader(Ontology ontology) {
        AtomicLong count = new AtomicLong();
        return new EventReader(
                ontology, Limits.DEFAULT, InstantSource.fixed(NOON), () -> new UUID(0, count.incrementAndGet()));
    }

    public static Event event(Ontology ontology, String document) {
        List<Event> events = reader(ontology).read(document).events();
        assertThat(events).hasSize(1);
        return events.get(0);
    }

    /** The first problem of the refusal that the work must end in. */
    public static Problem refusal(Runnable work) {
        RefusedException refused = catchThrowableOfType(RefusedException.class, work::run);
        assertThat(refused).as("a refusal").isNotNull();
        return refused.problems().get(0);
    }
}
