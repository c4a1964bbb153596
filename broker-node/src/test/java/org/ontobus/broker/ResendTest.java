package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.EvolutionTest.file;
import static org.ontobus.broker.EvolutionTest.rush;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.status.Resend;
import org.ontobus.ontology.problems.Code;

class ResendTest {
    @TempDir
    Path data;

    @Test
    void whatIsAcceptedNowIsDeliveredAsItWasSentAndTheRestStays() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            for (int id = 0; id < 120; id++) {
                Message message = id == 5
                        ? TestNode.bytes(bus.session, (rush(id) + "#" + "x".repeat(700_000)).getBytes(UTF_8))
                        : bus.session.createTextMessage(id == 7 ? "<broken" : rush(id));
                message.setStringProperty("region", "north");
                String topic = id == 3 ? "events.Rush.eu" : "events";
                assertThatThrownBy(() -> TestNode.send(bus.session, topic, message))
                        .isInstanceOf(JMSException.class);
            }
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            MessageConsumer orders = bus.subscribe("events.order", "region = 'north'");
            assertThat(bus.node.resend(Resend.ALL).refused()).hasSize(120);
            bus.node.schemas().push(Push.of(file("rush.ttl", "ex:Rush rdfs:subClassOf shop:order ."), "ann"));

            assertThat(bus.node.resend(new Resend("unknown-type", "", "tester", true)))
                    .isEqualTo(new Resend.Outcome(119, List.of()));
            assertThat(bus.node.resend(new Resend("", "events.Rush", "", false)).resent())
                    .isEqualTo(1);
            Message first = TestNode.next(orders);
            Resend.Outcome rest = bus.node.resend(Resend.ALL);

            assertThat(first.getStringProperty("ob_channel")).isEqualTo("eu");
            assertThat(first.getStringProperty("ob_publisher")).isEqualTo("tester");
            assertThat(first.getJMSDestination()).isEqualTo(bus.session.createTopic("events.Rush.eu"));
            assertThat(first.propertyExists("ob_error")).isFalse();
            assertThat(rest.resent()).isEqualTo(118);
            assertThat(rest.refused())
                    .singleElement()
                    .satisfies(left -> assertThat(left.problems().get(0).code()).isEqualTo(Code.MALFORMED));
            assertThat(TestNode.ids(orders))
                    .isEqualTo(IntStream.range(0, 120)
                            .filter(id -> id != 3 && id != 7)
                            .boxed()
                            .toList());
            assertThat(bus.node.resend(Resend.ALL).resent()).isZero();
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            assertThat(TestNode.drain(bus.rejected()))
                    .singleElement()
                    .satisfies(left -> assertThat(left.getBody(String.class)).isEqualTo("<broken"));
        }
    }

    @Test
    void aPublisherCannotPassItsMessageOffAsResent() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            MessageConsumer orders = bus.subscribe("events.order", "");
            Message message = bus.session.createTextMessage(TestNode.order(1));
            message.setStringProperty("ob_topic", "events.order.other");
            message.setStringProperty("ob_publisher", "someone");

            TestNode.send(bus.session, "events", message);

            Message delivered = TestNode.next(orders);
            assertThat(delivered.getStringProperty("ob_publisher") + delivered.getStringProperty("ob_channel"))
                    .isEqualTo("tester");
        }
    }
}
