package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.SHOP;
import static org.ontobus.broker.TestNode.ids;
import static org.ontobus.broker.TestNode.order;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class RestartTest {
    private static final String SELECTOR = "id > 1 AND XPATH '/order[customer=c]'";

    @TempDir
    Path data;

    private static MessageConsumer durable(TestNode bus, String topic, String selector) throws JMSException {
        return bus.session.createDurableConsumer(bus.session.createTopic(topic), "mine", selector, false);
    }

    @Test
    void schemasAndDurableSubscriptionsComeBackFromTheJournal() throws Exception {
        // Large enough to be stored in parts.
        Schemas schemas = Fixtures.schemas(Fixtures.ORDER_XSD + "<!--" + "😀 ".repeat(400_000) + "-->");
        try (TestNode bus = new TestNode(Node.builder(data).schemas(schemas))) {
            durable(bus, "events.order", SELECTOR).close();
            bus.publish("events", order(2));
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            bus.publish("events", order(1));
            bus.publish("events", order(3));

            assertThat(bus.node.ontology().version())
                    .isEqualTo(schemas.compile().version());
            assertThat(ids(durable(bus, "events.order", SELECTOR))).containsExactly(2, 3);
        }
    }

    /** Ids go on from the clock at a start, and Artemis would sync a checkpoint for each until it had caught up. */
    @Test
    void takingIdsStoresNothing() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            MessageConsumer consumer = bus.subscribe("events", "");
            MessageProducer producer = bus.session.createProducer(bus.session.createTopic("events"));
            producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
            long before = storedBindingBytes();
            for (int i = 0; i < 300; i++) {
                producer.send(bus.session.createTextMessage(order(i)));
                TestNode.next(consumer);
            }

            assertThat(storedBindingBytes() - before).isLessThan(3000);
        }
    }

    /** The journal's files are filled with zeros beforehand. */
    private long storedBindingBytes() throws IOException {
        long stored = 0;
        try (Stream<Path> files = Files.list(data.resolve("bindings"))) {
            for (Path file : files.toList()) {
                for (byte each : Files.readAllBytes(file)) {
                    stored += each == 0 ? 0 : 1;
                }
            }
        }
        return stored;
    }

    @Test
    void aLaterSchemaAddsSubtypesButChangesNoName() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(Fixtures.schemas(Fixtures.ORDER_XSD)))) {
            durable(bus, "events.order", SELECTOR).close();
        }
        Schemas later = Fixtures.schemas(
                Fixtures.ORDER_XSD,
                "ex:order a owl:Class . ex:c rdfs:domain shop:order . ex:Rush rdfs:subClassOf shop:order .");
        try (TestNode bus = new TestNode(Node.builder(data).schemas(later))) {
            bus.publish("events", order(2));
            bus.publish("events", Fixtures.PREFIXES + "[] a ex:Rush ; shop:id 3 ; shop:customer 'c' .");
            bus.publish("events", Fixtures.PREFIXES + "[] a ex:order ; shop:id 4 ; shop:customer 'c' .");

            assertThat(ids(durable(bus, "events.order", SELECTOR))).containsExactly(2, 3);
        }
    }

    @Test
    void aSubscriptionWhoseTypeIsGoneKeepsItsBacklogAndSaysSo() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(SHOP))) {
            durable(bus, "events.order", SELECTOR).close();
            bus.publish("events", order(2));
        }
        try (TestNode bus = new TestNode(Node.builder(data).schemas(Schemas.NONE))) {
            assertThat(bus.node.status().subscriptions().get(0).warnings())
                    .singleElement()
                    .asString()
                    .contains("urn:shop#order");
            assertThat(ids(durable(bus, "events.order", SELECTOR))).containsExactly(2);
        }
    }

    @Test
    void changingOrEndingASubscriptionOutlivesARestart() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(SHOP))) {
            durable(bus, "events.order", "id = 1").close();
            bus.publish("events", order(1));
            durable(bus, "events.order", "id = 2").close();
            bus.session
                    .createDurableConsumer(bus.session.createTopic("events"), "brief")
                    .close();
            bus.session.unsubscribe("brief");
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            bus.publish("events", order(1));
            bus.publish("events", order(2));

            assertThat(bus.node.status().subscriptions())
                    .extracting(Status.SubscriptionStatus::selector)
                    .containsExactly("id = 2");
            assertThat(ids(durable(bus, "events.order", "id = 2"))).containsExactly(2);
        }
    }

    @Test
    void aFolderOfAnotherFormatIsLeftAlone() throws IOException {
        Files.writeString(data.resolve("ontobus.format"), "ontobus data format 2\n");

        assertThatThrownBy(() -> Node.builder(data).start()).hasMessageContaining("later release");
        assertThat(data.resolve("journal")).doesNotExist();
    }
}
