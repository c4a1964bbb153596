package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.reader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Shared;

/** The W3C's examples of SOSA and SSN, read by its ontologies. */
class SosaExamplesTest {
    private static final Node OBSERVATION = NodeFactory.createURI("http://www.w3.org/ns/sosa/Observation");

    /** The files that are wrong as published: broken Turtle, a mistyped namespace, and times that are no dateTimes. */
    private static final Map<String, Code> FAULTY = Map.of(
            "dht22.ttl",
            Code.MALFORMED,
            "ip68.ttl",
            Code.MALFORMED,
            "seismograph-sosa.ttl",
            Code.MALFORMED,
            "tree-height-sosa.ttl",
            Code.MALFORMED,
            "IDEAS.ttl",
            Code.UNKNOWN_TYPE,
            "house134.ttl",
            Code.BAD_VALUE,
            "om-20.ttl",
            Code.BAD_VALUE);

    @Test
    void allButTheFaultyOnesLoad() throws IOException {
        EventReader reader = reader(
                Schemas.read(List.of(Shared.path("data/sosa-ssn/schema"))).compile());
        Map<String, Code> refused = new HashMap<>();
        for (Path file : examples()) {
            try {
                assertThat(reader.read(Files.readAllBytes(file)).events()).isNotEmpty();
            } catch (RefusedException e) {
                refused.put(file.getFileName().toString(), e.code());
            }
        }

        assertThat(refused).isEqualTo(FAULTY);
    }

    @Test
    void eachObservationIsOneEventOfTheShippedType() throws IOException {
        List<SchemaFile> files = new ArrayList<>(
                Schemas.read(List.of(Shared.path("data/sosa-ssn/schema"), Path.of("../schemas/hazard/hazard.ttl")))
                        .files());
        files.add(new SchemaFile("mode.ttl", PREFIXES + "ob:BaseEvent ob:validation 'report' ."));
        Ontology ontology = new Schemas(files).compile();
        int count = 0;
        for (Path file : examples()) {
            if (FAULTY.getOrDefault(file.getFileName().toString(), Code.BAD_VALUE) == Code.BAD_VALUE) {
                Graph graph = RDFParser.source(file).checking(false).toGraph();
                long stated = graph.stream(null, RDF.Nodes.type, OBSERVATION)
                        .filter(each -> each.getSubject().isURI())
                        .count();
                assertThat(reader(ontology).read(Files.readAllBytes(file)).events())
                        .as(file.toString())
                        .filteredOn(event -> event.type().isA(ontology.type("Observation")))
                        .hasSize((int) stated);
                count += (int) stated;
            }
        }

        assertThat(count).isGreaterThan(20);
    }

    private static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Shared.path("data/sosa-ssn/events"))) {
            return files.sorted().toList();
        }
    }
}
