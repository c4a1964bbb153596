package org.ontobus.benchmarks.growth;

import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.SchemaFile;

/** The schemas that the jobs use. */
final class Catalogue {
    static final String NAMESPACE = "urn:example:growth";
    static final String PREFIXES = """
            @prefix : <urn:example:growth#> . @prefix ob: <urn:ontobus:core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix sh: <http://www.w3.org/ns/shacl#> .
            @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
            """;

    /** An order has a customer, a total, and any number of lines. */
    static final SchemaFile ORDER = xsd("""
            <xs:element name="Order"><xs:complexType><xs:sequence>
              <xs:element name="customer" type="xs:string"/>
              <xs:element name="total" type="xs:int"/>
              <xs:element name="line" minOccurs="0" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                <xs:element name="item" type="xs:string"/>
                <xs:element name="quantity" type="xs:int"/>
              </xs:sequence></xs:complexType></xs:element>
            </xs:sequence></xs:complexType></xs:element>""");

    private Catalogue() {}

    static SchemaFile xsd(String content) {
        return new SchemaFile(
                "growth.xsd",
                "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='" + NAMESPACE
                        + "' elementFormDefault='qualified'>" + content + "</xs:schema>");
    }

    static SchemaFile turtle(String content) {
        return new SchemaFile("growth.ttl", PREFIXES + content);
    }

    static Ontology compile(SchemaFile... files) {
        return new Schemas(List.of(files)).compile();
    }

    static String order(int customer, String lines) {
        return "<Order xmlns='%s'><customer>c%d</customer><total>%d</total>%s</Order>"
                .formatted(NAMESPACE, customer, customer, lines);
    }

    /** One for each customer below the count, whose total is the customer's number. */
    static List<Event> orders(Ontology ontology, int count) {
        EventReader reader = new EventReader(ontology);
        return IntStream.range(0, count)
                .mapToObj(i -> reader.read(order(i, "")).events().get(0))
                .toList();
    }
}
