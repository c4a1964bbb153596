package org.ontobus.subscription.places;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.vocabulary.XSD;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.testing.Fixtures;

/** A type with blocks and areas, and what an index makes of one event. */
final class Notices {
    static final String XSD = Fixtures.xsd("""
            <xs:element name="notice"><xs:complexType><xs:sequence>
              <xs:element name="part" minOccurs="0" maxOccurs="unbounded"><xs:complexType>
                <xs:sequence><xs:element name="area" minOccurs="0" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:any processContents="skip" minOccurs="0" maxOccurs="unbounded"/>
                </xs:sequence><xs:anyAttribute processContents="skip"/></xs:complexType></xs:element></xs:sequence>
                <xs:attribute name="level" type="xs:int"/>
              </xs:complexType></xs:element>
            </xs:sequence></xs:complexType></xs:element>""");

    /** The zone W is the square from 0,0 to 1,1, and E is five degrees to its east. */
    private static final String ZONES = """
            {"type": "FeatureCollection", "features": [
              {"type": "Feature", "properties": {"ZONE": "W"}, "geometry": {"type": "Polygon", "coordinates": [[[0,0],[1,0],[1,1],[0,1]]]}},
              {"type": "Feature", "properties": {"ZONE": "E"}, "geometry": {"type": "Polygon", "coordinates": [[[5,0],[6,0],[6,1],[5,1]]]}}]}""";

    static final Ontology ONTOLOGY = Fixtures.ontology(XSD, ZONES);
    static final Filters FILTERS = new Filters(ONTOLOGY, Limits.DEFAULT);

    private Notices() {}

    static Filter filter(String xpath) {
        return FILTERS.xpath(ONTOLOGY.type("notice"), xpath);
    }

    /** The same test, in a form that only Saxon can evaluate. */
    static String bySaxon(String test) {
        return "(if (" + test + ") then true() else false())";
    }

    static String part(int level, String... areas) {
        return Stream.of(areas)
                .map(area -> "<area>" + area + "</area>")
                .collect(joining("", "<part level='" + level + "'>", "</part>"));
    }

    static String geocode(String scheme, String code) {
        return "<geocode><valueName>" + scheme + "</valueName><value>" + code + "</value></geocode>";
    }

    static Event notice(String parts) {
        return Fixtures.event(ONTOLOGY, "<notice xmlns='urn:shop'>" + parts + "</notice>");
    }

    /** By subscription, "match" or the error; those that plainly do not match are left out. */
    static <T> Map<T, String> outcomes(SubscriptionIndex<T> index, Event event) {
        Map<T, String> outcomes = new HashMap<>();
        index.match(new Candidate(event), outcomes::put).forEach(match -> outcomes.put(match, "match"));
        return outcomes;
    }

    static String outcome(Filter filter, Event event) {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("it", filter);
        return outcomes(index, event).getOrDefault("it", "no");
    }
}
