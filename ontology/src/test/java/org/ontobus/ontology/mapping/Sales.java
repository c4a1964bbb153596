package org.ontobus.ontology.mapping;

import java.util.List;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;

/** Maps the shop's orders to sales, by statements that a test supplies. */
final class Sales {
    static final String VOCABULARY = """
            ex:Sale a owl:Class . ex:Item a owl:Class . \
            ex:buyer a owl:FunctionalProperty ; rdfs:domain ex:Sale . \
            ex:total a owl:FunctionalProperty ; rdfs:domain ex:Sale ; rdfs:range xsd:decimal . \
            ex:note rdfs:domain ex:Sale . ex:title rdfs:domain ex:Sale ; rdfs:range rdf:langString . \
            ex:item rdfs:domain ex:Sale ; rdfs:range ex:Item . \
            ex:code a owl:FunctionalProperty ; rdfs:domain ex:Item . \
            """;
    static final String ORDER = Fixtures.order("id='7' timestamp='2030-01-01T08:00:00Z'", """
            <customer>Ada</customer><state>paid</state><rush>1</rush><tag>a b</tag><tag>c</tag>
            <line><sku>x1</sku><weight>1500</weight><price currency='EUR'>2.50</price></line>
            <line><sku>x2</sku><quantity xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/><weight>250</weight><price currency='GBP'>4</price></line>
            <extra><p xmlns='urn:other' name='colour'>red</p><p xmlns='urn:other' name='size'>9</p></extra>""");

    private Sales() {}

    /** The statements start on line 2. */
    static String mapping(String statements) {
        return VOCABULARY + "[] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ;\n" + statements + " .";
    }

    static Ontology ontology(String statements) {
        return Fixtures.ontology(Fixtures.ORDER_XSD, mapping(statements));
    }

    static List<Event> events(Ontology ontology) {
        return Fixtures.reader(ontology).read(ORDER).events();
    }

    /** The JSON-LD of each mapped event, without what they all have, and with apostrophes for quotes. */
    static List<String> json(Ontology ontology) {
        return events(ontology).stream().skip(1).map(Sales::json).toList();
    }

    static String json(Event event) {
        String json = Format.JSONLD.write(event);
        return json.substring(
                        json.indexOf(
                                        ',',
                                        json.indexOf(
                                                "\"@type\":\"" + event.type().name()))
                                + 1,
                        json.lastIndexOf(",\"wasDerivedFrom\""))
                .replaceAll("\"@id\":\"urn:uuid:[^\"]*\",", "")
                .replace('"', '\'');
    }
}
