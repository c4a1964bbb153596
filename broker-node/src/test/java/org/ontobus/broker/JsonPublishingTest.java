package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.bytes;
import static org.ontobus.broker.TestNode.id;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.send;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.testing.Fixtures;

class JsonPublishingTest {
    private TestNode bus;

    @BeforeEach
    void start(@TempDir Path data) throws JMSException {
        bus = new TestNode(Node.builder(data)
                .schemas(Fixtures.schemas(
                        Fixtures.ORDER_XSD,
                        "shop:order ob:cloudEventType 'com.shop.order' . ex:Call ob:context 'schema2' . ex:caller rdfs:domain ex:Call .",
                        "{\"@context\": {\"from\": \"urn:ex#caller\", \"no\": \"urn:ontobus:core#id\"}}")));
    }

    @AfterEach
    void stop() throws Exception {
        bus.close();
    }

    @Test
    void theTopicTypesPlainJsonAndEachLineIsAnEvent() throws Exception {
        MessageConsumer large = bus.subscribe("events.order", "id > 1");
        MessageConsumer calls = bus.subscribe("events.Call", "caller = 'Ann'");

        bus.publish(
                "events.order",
                "{\"id\": 1, \"customer\": \"a\"}\n{\"id\": 2, \"customer\": \"b\"}\n{\"id\": 3, \"customer\": \"c\"}");
        bus.publish("events.Call", "{\"no\": 4, \"from\": \"Ann\"}");

        assertThat(List.of(id(next(large)), id(next(large)), id(next(calls)))).containsExactly(2, 3, 4);
        assertThatThrownBy(() -> bus.publish("events.order", "{\"customer\": \"a\"}\n{\"id\": 2}"))
                .hasMessageContaining("line 2: /order: customer is required");
        assertThatThrownBy(() -> bus.publish("events", "{\"customer\": \"a\"}"))
                .hasMessageContaining("publish it to events.TYPE");
    }

    @Test
    void aCloudEventThatIsSentAgainIsDeliveredOnceAndItsAttributesCanBeFilteredOn() throws Exception {
        MessageConsumer north = bus.subscribe("events.order", "XPATH '/order[cloudEvent/subject = \"north\"]'");
        MessageConsumer original = bus.subscribe("events.order", "ob_format = 'original'");
        String event =
                "{\"specversion\": \"1.0\", \"type\": \"com.shop.order\", \"source\": \"/till\", \"id\": \"e%d\", \"subject\": \"%s\", \"data\": {\"id\": %1$d, \"customer\": \"c\"}}";

        for (String each : List.of(
                event.formatted(1, "north"),
                event.formatted(1, "north"),
                event.formatted(2, "south"),
                event.formatted(3, "north"))) {
            bus.publish("events", each);
        }

        assertThat(List.of(id(next(north)), id(next(north)))).containsExactly(1, 3);
        assertThat(next(original).getBody(String.class)).isEqualTo(event.formatted(1, "north"));
    }

    @Test
    void inBinaryModeTheBodyIsTheEventAndTheAttributesStayProperties() throws Exception {
        MessageConsumer consumer = bus.subscribe("events.order", "cloudEvents_subject = 'north'");
        Message message = bytes(bus.session, "{\"id\": 5, \"customer\": \"c\"}".getBytes(UTF_8));
        message.setStringProperty("cloudEvents_specversion", "1.0");
        message.setStringProperty("cloudEvents_subject", "north");

        send(bus.session, "events.order", message);

        Message delivered = next(consumer);
        assertThat(id(delivered)).isEqualTo(5);
        assertThat(delivered.getStringProperty("cloudEvents_specversion")).isEqualTo("1.0");
    }
}
