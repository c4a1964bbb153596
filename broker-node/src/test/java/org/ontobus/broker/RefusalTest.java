package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.SHOP;
import static org.ontobus.broker.TestNode.bytes;
import static org.ontobus.broker.TestNode.drain;
import static org.ontobus.broker.TestNode.ids;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.order;
import static org.ontobus.broker.TestNode.send;

import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

class RefusalTest {
    private static final String BAD = Fixtures.order("\n<state>lost</state>");
    private static final AtomicBoolean DESERIALIZED = new AtomicBoolean();

    @TempDir
    Path data;

    private TestNode bus;

    @BeforeEach
    void start() throws JMSException {
        bus = new TestNode(Node.builder(data)
                .schemas(SHOP)
                .limits(new Limits(300_000, 128, 32 << 10, 64))
                .rejectedCapacity(3));
    }

    @AfterEach
    void stop() throws Exception {
        bus.close();
    }

    @Test
    void theSenderHearsWhyAndACopyIsKeptAndOthersGoOn() throws Exception {
        MessageConsumer consumer = bus.subscribe("events", null);
        String reason =
                "line 2: /order/state: the value is not allowed; found \"lost\"; allowed: open, paid [bad-value]";

        assertThatThrownBy(() -> bus.publish("events.order", BAD))
                .isInstanceOf(JMSException.class)
                .hasMessageContaining(reason);
        bus.publish("events", order(2));

        Message copy = next(bus.rejected());
        assertThat(List.of(
                        copy.getBody(String.class),
                        copy.getStringProperty("ob_error"),
                        copy.getStringProperty("ob_errorCode"),
                        copy.getStringProperty("ob_topic")))
                .containsExactly(BAD, reason, "bad-value", "events.order");
        assertThat(ids(consumer)).containsExactly(2);
    }

    @Test
    void aSenderThatDoesNotWaitStillLeavesACopyOnABoundedQueue() throws Exception {
        MessageProducer producer = bus.session.createProducer(bus.session.createTopic("events"));
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        for (int i = 1; i <= 5; i++) {
            producer.send(bus.session.createTextMessage("<bad" + i));
        }

        bus.publish("events", order(1));

        assertThat(drain(bus.rejected()))
                .extracting(message -> message.getBody(String.class))
                .containsExactly("<bad3", "<bad4", "<bad5");
        assertThat(bus.node.status().events())
                .extracting(Status.Counts::refused, Status.Counts::rejectedDropped)
                .containsExactly(5L, 2L);
    }

    @Test
    void theQueueStaysBoundedWhileAllElsePagesAndLongCopiesStayWhole(@TempDir Path other) throws Exception {
        String filling = "ä\ud83c\udf0a".repeat(5000);
        try (TestNode full = new TestNode(Node.builder(other)
                .schemas(SHOP)
                .bounds(Bounds.DEFAULT.withHeap(1))
                .rejectedCapacity(2))) {
            for (String bad : List.of("<a", "<b" + filling, "<c", "<d", "<e" + filling)) {
                assertThatThrownBy(() -> full.publish("events", bad)).hasMessageContaining("[malformed]");
            }

            TestGrid.eventually(() ->
                    assertThat(full.node.status().events().rejectedDropped()).isEqualTo(3));
            assertThat(drain(full.rejected()))
                    .extracting(message -> message.getBody(String.class))
                    .containsExactly("<d", "<e" + filling);
        }
    }

    @Test
    void anEventForWhichMemoryRunsOutIsNotAcknowledged(@TempDir Path other) throws Exception {
        AtomicBoolean starved = new AtomicBoolean();
        InstantSource starving = () -> {
            if (StackWalker.getInstance()
                            .walk(frames -> frames.anyMatch(
                                    frame -> frame.getMethodName().equals("beforeMessageRoute")))
                    && !starved.getAndSet(true)) {
                throw new OutOfMemoryError("failing, as the test wants");
            }
            return Instant.now();
        };
        try (TestNode node = new TestNode(Node.builder(other).schemas(SHOP).clock(starving))) {
            assertThatThrownBy(() -> node.publish("events", order(1))).hasMessageContaining("OutOfMemoryError");
        }
    }

    @Test
    void aBadEventFailsItsWholeTransaction() throws Exception {
        MessageConsumer consumer = bus.subscribe("events", null);
        Session transacted = bus.connect("", "sender").createSession(Session.SESSION_TRANSACTED);
        send(transacted, "events", transacted.createTextMessage(order(1)));
        send(transacted, "events", transacted.createTextMessage(BAD));

        assertThatThrownBy(transacted::commit).hasMessageContaining("found \"lost\"");
        send(transacted, "events", transacted.createTextMessage(order(3)));
        transacted.commit();

        assertThat(ids(consumer)).containsExactly(3);
        assertThat(drain(bus.rejected())).hasSize(1);
    }

    @Test
    void aCorrectedResendIsNoDuplicate() throws Exception {
        MessageConsumer consumer = bus.subscribe("events", null);
        List<Message> messages = new ArrayList<>();
        for (String text : List.of(BAD, order(1), order(2))) {
            messages.add(bus.session.createTextMessage(text));
            messages.get(messages.size() - 1).setStringProperty("_AMQ_DUPL_ID", "same");
        }

        assertThatThrownBy(() -> send(bus.session, "events", messages.get(0))).hasMessageContaining("bad-value");
        send(bus.session, "events", messages.get(1));
        send(bus.session, "events", messages.get(2));

        assertThat(ids(consumer)).containsExactly(1);
    }

    @Test
    void aClientCannotRouteAroundValidation() throws Exception {
        MessageConsumer consumer = bus.subscribe("events", "id = 2");
        ByteBuffer everyQueue = ByteBuffer.allocate(8 * 500);
        IntStream.range(0, 500).forEach(everyQueue::putLong);
        ActiveMQMessage message = (ActiveMQMessage) bus.session.createTextMessage(order(1));
        message.getCoreMessage().putBytesProperty("_AMQ_ROUTE_TO", everyQueue.array());

        send(bus.session, "events", message);

        assertThat(drain(consumer)).isEmpty();
        assertThatThrownBy(() -> bus.session
                        .createProducer(bus.session.createQueue("ontobus.rejected"))
                        .send(message))
                .hasMessageContaining("only the node");
    }

    @Test
    void anObjectMessageIsRefusedUnopened() throws Exception {
        assertThatThrownBy(() -> send(bus.session, "events", bus.session.createObjectMessage(new Tripwire())))
                .hasMessageContaining("allowed: TextMessage, BytesMessage");
        assertThat(DESERIALIZED).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEventOverTheLimitIsRefusedByNameAndLeavesNoFile(boolean compressed) throws Exception {
        Session sender =
                bus.connect("?compressLargeMessage=" + compressed, "sender").createSession();
        String large = Fixtures.order("<tag>" + "x".repeat(900_000) + "</tag>");

        assertThatThrownBy(() -> send(sender, "events", sender.createTextMessage(large)))
                .hasMessageContaining("max-event-bytes");
        assertThatThrownBy(() -> send(sender, "events", bytes(sender, large.getBytes(UTF_8))))
                .hasMessageContaining("max-event-bytes");

        assertThat(drain(bus.rejected()))
                .extracting(message -> message.getStringProperty("ob_errorCode"))
                .containsExactly("too-large", "too-large");
        bus.close();
        assertThat(data.resolve("large-messages")).isEmptyDirectory();
    }

    @Test
    void aBadSelectorOrTopicIsRefusedWithTheReason() {
        assertThatThrownBy(() -> bus.subscribe("events.order", "XPATH '/order[custmer=1]'"))
                .isInstanceOf(InvalidSelectorException.class)
                .hasMessageContaining("allowed: customer");
        assertThatThrownBy(
                        () -> bus.session.createSharedDurableConsumer(bus.session.createTopic("events"), "s", "id >"))
                .isInstanceOf(InvalidSelectorException.class)
                .hasMessageContaining("ends too soon");
        assertThatThrownBy(() -> bus.subscribe("events.ordr", null))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("allowed: order");
        assertThatThrownBy(() -> bus.publish("events.ordr", order(1))).hasMessageContaining("allowed: order");
        assertThatThrownBy(() -> bus.publish("events.Refund", order(1))).hasMessageContaining("wrong-type");
        assertThatThrownBy(() -> bus.session.createConsumer(bus.session.createQueue("events")))
                .hasMessageContaining("is a topic");
        assertThat(bus.node.status().subscriptions()).isEmpty();
    }

    @Test
    void aPortOrFolderInUseIsNamedAndNothingIsLeftRunning(@TempDir Path other) {
        int port = URI.create(bus.node.url()).getPort();
        int httpPort = bus.node.httpUrl().getPort();

        assertThatThrownBy(() -> Node.builder(data).port(0).httpPort(0).start())
                .hasMessageContaining(data + ": the data folder is in use");
        assertThatThrownBy(() -> Node.builder(other).port(port).httpPort(0).start())
                .hasMessageContainingAll("port " + port, "in use");
        assertThatThrownBy(() -> Node.builder(other).port(0).httpPort(httpPort).start())
                .hasMessageContainingAll("port " + httpPort, "in use");
        try (Node node = Node.builder(other).port(0).httpPort(0).start()) {
            assertThat(node.status().healthy()).isTrue();
        }
    }

    private static final class Tripwire implements Serializable {
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            DESERIALIZED.set(true);
        }
    }
}
