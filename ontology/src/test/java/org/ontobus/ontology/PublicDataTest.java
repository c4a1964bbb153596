package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

class PublicDataTest {
    @Test
    void theHermesAndEccoFiguresBecomeThePapersRdfEvents() throws IOException {
        EventReader reader = Fixtures.reader(
                Schemas.read(List.of(Shared.path("data/paper/schemas"))).compile());
        List<Event> printed = read(reader, "fig15-both.rdf");

        assertThat(values(read(reader, "fig07-hermes.xml").get(0)))
                .isEqualTo(values(printed.get(0)))
                .hasSize(5);

        // The paper dates the ECCO event 2003 in one figure and 1999 in the other.
        Map<String, Object> expected = values(printed.get(1));
        expected.put("urn:ontobus:core#timestamp", Instant.parse("1999-02-27T12:00:00Z"));
        assertThat(values(read(reader, "fig11-ecco.xml").get(0)))
                .isEqualTo(expected)
                .hasSize(6);
    }

    @Test
    void thePapersIrregularRdfSchemaLoadsWithWarnings() {
        Ontology ontology = Schemas.read(List.of(Shared.path("data/paper/fig14-schema.rdf")))
                .compile();

        assertThat(ontology.type("CD").lineage())
                .extracting(EventType::iri)
                .contains("http://www.cl.cam.ac.uk/~ey204/schema.rdf#BaseEvent");
        assertThat(ontology.warnings())
                .extracting(Problem::message)
                .contains("rdfs:resource is read as rdf:resource", "rdfs:Property is read as rdf:Property");
    }

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void everyRealEventIsOneGraphInEveryFormat(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);
        Ontology ontology = Schemas.read(inputs.subList(0, 1)).compile();
        for (Path file : inputs.subList(1, inputs.size())) {
            for (Event event :
                    Fixtures.reader(ontology).read(Files.readAllBytes(file)).events()) {
                FormatsPropertyTest.assertWrittenAsItsGraph(event);
                Event again = Fixtures.event(ontology, Format.ECCO.write(event));
                assertThat(again.graph().size())
                        .as("%s through XML", file)
                        .isEqualTo(event.graph().size());
            }
        }
    }

    private static List<Event> read(EventReader reader, String figure) throws IOException {
        return reader.read(Files.readAllBytes(Shared.path("data/paper/events/" + figure)))
                .events();
    }

    private static Map<String, Object> values(Event event) {
        Map<String, Object> values = new HashMap<>();
        event.graph().find().forEach(triple -> values.put(triple.getPredicate().getURI(), value(triple.getObject())));
        return values;
    }

    private static Object value(Node node) {
        Object value = node.isURI() ? node.getURI() : node.getLiteralValue();
        return value instanceof Number number
                ? (Object) number.doubleValue()
                : value instanceof String ? value : Instant.parse(node.getLiteralLexicalForm());
    }
}
