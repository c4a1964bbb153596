package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Graphs;
import org.ontobus.testing.Shared;

/** The public data has no JSON, so its events are delivered as JSON and published again. */
class RealJsonTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void whatIsDeliveredReadsBackAsTheSameEvent(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);
        Ontology ontology = Schemas.read(inputs.subList(0, 1)).compile();
        for (Path file : inputs.subList(1, inputs.size())) {
            for (Event event :
                    Fixtures.reader(ontology).read(Files.readAllBytes(file)).events()) {
                String delivered = Format.JSONLD.write(event);
                Event again = Fixtures.event(ontology, delivered);

                assertThat(again.start()).as("%s", file).isEqualTo(event.start());
                assertThat(body(Format.JSONLD.write(again))).as("%s", file).isEqualTo(body(delivered));
                assertThat(Graphs.byValue(again.graph())).as("%s", file).isEqualTo(Graphs.byValue(event.graph()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void andSoDoesARegularEventAsPlainJson(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);
        Ontology ontology = Schemas.read(inputs.subList(0, 1)).compile();
        int compared = 0;
        for (Path file : inputs.subList(1, inputs.size())) {
            EventReader.Result result = Fixtures.reader(ontology).read(Files.readAllBytes(file));
            Event event = result.events().get(0);
            JsonNode plain = body(Format.JSONLD.write(event));
            // Without a context, a key cannot tell which of two undeclared namesakes it is.
            if (result.warnings().isEmpty() && !plain.toString().matches(".*(~\\w+\":|\"@value\").*")) {
                ((ObjectNode) plain).put("@type", event.sourceType());
                JsonNode again = body(Format.JSONLD.write(Fixtures.event(ontology, plain.toString())));

                assertThat(again).as("%s", file).isEqualTo(body(Format.JSONLD.write(event)));
                compared++;
            }
        }
        assertThat(compared).isPositive();
    }

    private static JsonNode body(String jsonLd) throws IOException {
        return JSON.readTree(jsonLd).<ObjectNode>require().without("@context");
    }
}
