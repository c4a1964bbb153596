package org.ontobus.manet.aggregation;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.Topology;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** A schema for readings, and the means to take them. */
final class Motes {
    static final Edition EDITION = new Edition(
            new Schemas(List.of(new SchemaFile("mote.xsd", """
                    <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:motes" elementFormDefault="qualified">
                      <xs:element name="Sample"><xs:complexType><xs:all>
                        <xs:element name="mote" type="xs:int" minOccurs="0"/>
                        <xs:element name="indoor" type="xs:boolean" minOccurs="0"/>
                        <xs:element name="humidity" type="xs:decimal" minOccurs="0"/>
                        <xs:element name="temperature" type="xs:decimal" minOccurs="0"/>
                        <xs:element name="light" type="xs:double" minOccurs="0"/>
                        <xs:element name="site" type="xs:string" minOccurs="0"/>
                        <xs:element name="taken" type="xs:dateTime" minOccurs="0"/>
                        <xs:element name="probes" minOccurs="0"><xs:complexType><xs:sequence>
                          <xs:element name="depth" type="xs:decimal" maxOccurs="unbounded"/>
                        </xs:sequence></xs:complexType></xs:element>
                      </xs:all></xs:complexType></xs:element>
                    </xs:schema>"""), new SchemaFile("climate.ttl", """
                    @prefix : <urn:climate#> . @prefix ob: <urn:ontobus:core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
                    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
                    :Climate a owl:Class ; rdfs:subClassOf ob:Aggregate .
                    :place a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Climate ; rdfs:range xsd:string .
                    :warmth a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Climate ; rdfs:range xsd:decimal ."""))).compile());

    private Motes() {}

    static World world(Topology topology, double loss, long seed, StationSettings settings) {
        World world = new World(topology, new Air.Channel(2_000_000, loss), seed);
        IntStream.range(0, topology.nodes()).forEach(node -> world.start(node, settings, EDITION));
        return world;
    }

    static World line(int nodes) {
        return world(Wiring.line(nodes), 0, 1, StationSettings.DEFAULT);
    }

    /** The results that node 0 gets from now on. */
    static List<Result> ask(World world, String query) {
        List<Result> results = new ArrayList<>();
        world.station(0).aggregates().ask(Query.of(query, EDITION), results::add);
        return results;
    }

    /** Names and values take turns. */
    static Envelope sample(Station station, Object... fields) {
        String content = IntStream.range(0, fields.length / 2)
                .mapToObj(i -> "<" + fields[2 * i] + ">" + fields[2 * i + 1] + "</" + fields[2 * i] + ">")
                .collect(joining());
        Station.Read read = station.read(reader -> reader.read("<Sample xmlns='urn:motes'>" + content + "</Sample>"));
        return Envelope.of(read.result().events().get(0));
    }

    static void take(World world, double second, int node, Object... fields) {
        world.at(
                Duration.ofMillis((long) (1000 * second)),
                node,
                station -> station.aggregates().fold(sample(station, fields), EDITION));
    }

    static List<String> rows(Result result) {
        return result.rows().stream()
                .map(row -> row.keys() + " " + row.values())
                .toList();
    }
}
