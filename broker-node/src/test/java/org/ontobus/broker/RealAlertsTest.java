package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.TestNode.bytes;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.send;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Shared;

class RealAlertsTest {
    @ParameterizedTest
    @ValueSource(strings = {"cap", "paper"})
    void aNodeGivesTheAcceptanceAnswersToAStockClient(String family, @TempDir Path data) throws Exception {
        List<Path> inputs = Shared.inputs(family);
        try (TestNode bus = new TestNode(Node.builder(data).schemas(Schemas.read(inputs.subList(0, 1))))) {
            Map<String, MessageConsumer> consumers = new LinkedHashMap<>();
            for (String line : Shared.lines(family + ".subscriptions.tsv")) {
                String[] cells = line.split("\t", -1);
                consumers.put(
                        cells[0], bus.subscribe("events." + cells[1], "XPATH '" + cells[2].replace("'", "''") + "'"));
            }
            for (Path file : inputs.subList(1, inputs.size())) {
                Message message = bytes(bus.session, Files.readAllBytes(file));
                message.setStringProperty("file", file.getFileName().toString());
                send(bus.session, "events", message);
            }

            Set<String> pairs = new TreeSet<>();
            for (Map.Entry<String, MessageConsumer> consumer : consumers.entrySet()) {
                String selector = consumer.getValue().getMessageSelector();
                long matches = bus.node.status().subscriptions().stream()
                        .filter(subscription -> subscription.selector().equals(selector))
                        .findFirst()
                        .orElseThrow()
                        .matches();
                for (int i = 0; i < matches; i++) {
                    Message message = next(consumer.getValue());
                    assertThat(new ObjectMapper()
                                    .readTree(message.getBody(String.class))
                                    .get("@id")
                                    .asText())
                            .isEqualTo(message.getStringProperty("ob_id"));
                    pairs.add(consumer.getKey() + "\t" + message.getStringProperty("file"));
                }
            }
            assertThat(pairs).isNotEmpty().containsExactlyInAnyOrderElementsOf(Shared.lines(family + ".expected.tsv"));
        }
    }
}
