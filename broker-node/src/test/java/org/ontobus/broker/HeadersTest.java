package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ontobus.testing.Fixtures;

/** What JMS says of headers and properties. A plain Artemis topic on the same node is the reference. */
class HeadersTest {
    private static final String TOPIC = "events.order";

    private static TestGrid grid;

    private final Clients near = new Clients(grid.on("a").node);
    private final Clients far = new Clients(grid.on("b").node);

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        grid = new TestGrid(data);
        grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a"));
        grid.start("b", node -> node.schemas(TestNode.SHOP).registrar("a").peer(grid.address("a")));
        grid.settle();
    }

    @AfterAll
    static void stop() throws Exception {
        grid.close();
    }

    @AfterEach
    void leave() throws Exception {
        near.close();
        far.close();
    }

    @ParameterizedTest
    @CsvSource({"CORE, CORE", "CORE, AMQP", "AMQP, CORE", "AMQP, AMQP"})
    void allThatAPublisherSetsComesAndCanBeSelectedBy(Clients.Protocol from, Clients.Protocol to) throws Exception {
        String selector = "JMSType = 'kind' AND JMSCorrelationID = 'thread' AND JMSPriority = 7 AND JMSTimestamp > 0"
                + " AND JMSDeliveryMode = 'NON_PERSISTENT' AND JMSMessageID LIKE 'ID:%' AND JMSXGroupID = 'group'"
                + " AND JMSXGroupSeq = 3 AND aByte = 1 AND aShort = 2 AND aLong = 4 AND aFloat = 1.5 AND aFlag AND nothing IS NULL";
        MessageConsumer reference = subscribe(near, to, "plain", null);
        List<MessageConsumer> consumers =
                List.of(subscribe(near, to, TOPIC, selector), subscribe(far, to, TOPIC, selector));
        Session session = near.jms(from, "").createSession();

        Message plain = send(session, "plain");
        Map<String, Object> expected = describe(TestNode.next(reference), plain);
        Message event = send(session, TOPIC);

        for (MessageConsumer consumer : consumers) {
            assertThat(describe(TestNode.next(consumer), event)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CORE", "AMQP"})
    void aDelayAndATimeToLiveHoldOnAnotherNode(Clients.Protocol from) throws Exception {
        Connection waiting = far.jms(Clients.Protocol.CORE, "");
        Session reading = waiting.createSession();
        MessageConsumer consumer = reading.createConsumer(reading.createTopic(TOPIC));
        Session session = near.jms(from, "").createSession();
        MessageProducer producer = session.createProducer(session.createTopic(TOPIC));

        producer.send(session.createTextMessage(TestNode.order(1)), DeliveryMode.PERSISTENT, 4, 1);
        producer.setDeliveryDelay(Duration.ofHours(1).toMillis());
        producer.send(session.createTextMessage(TestNode.order(2)));
        producer.setDeliveryDelay(0);
        producer.setDisableMessageID(true);
        producer.send(session.createTextMessage(TestNode.order(3)));
        grid.settle();
        waiting.start();

        assertThat(TestGrid.receive(consumer, 1)).containsExactly(3);
    }

    /** The next node could not store either, and its link would bring it again for ever. */
    @Test
    void propertiesThatFitNoRecordOfTheJournalAreRefusedAtTheOrigin() throws Exception {
        MessageConsumer consumer = subscribe(far, Clients.Protocol.CORE, "events", null);
        String notice = Fixtures.PREFIXES + "[] a ex:Refund ; ob:supersedes <urn:%s> .";

        assertThatThrownBy(() -> grid.on("a").publish("events", notice.formatted("x".repeat(260_000))))
                .hasMessageContainingAll("100000 characters", "[too-large]");
        assertThatThrownBy(() ->
                        near.publish(Clients.Protocol.AMQP, TOPIC, TestNode.order(1), Map.of("p", "x".repeat(260_000))))
                .hasMessageContainingAll("262144 bytes", "[too-large]");
        near.publish(
                Clients.Protocol.AMQP,
                "events",
                notice.formatted("x".repeat(99_000)),
                Map.of("p", "x".repeat(130_000)));

        assertThat(TestNode.next(consumer).getStringProperty("p")).hasSize(130_000);
        try (MessageConsumer rejected = grid.on("a").rejected()) {
            assertThat(List.of(TestNode.next(rejected), TestNode.next(rejected)))
                    .allSatisfy(copy ->
                            assertThat(copy.getStringProperty("ob_errorCode")).isEqualTo("too-large"));
        }
    }

    private static MessageConsumer subscribe(Clients node, Clients.Protocol protocol, String topic, String selector)
            throws JMSException {
        Connection connection = node.jms(protocol, "");
        connection.start();
        Session session = connection.createSession();
        return session.createConsumer(session.createTopic(topic), selector);
    }

    private static Message send(Session session, String topic) throws JMSException {
        Message message = session.createTextMessage(TestNode.order(1));
        message.setJMSType("kind");
        message.setJMSCorrelationID("thread");
        message.setJMSReplyTo(session.createQueue("answers"));
        message.setStringProperty("JMSXGroupID", "group");
        message.setIntProperty("JMSXGroupSeq", 3);
        message.setByteProperty("aByte", (byte) 1);
        message.setShortProperty("aShort", (short) 2);
        message.setLongProperty("aLong", 4);
        message.setFloatProperty("aFloat", 1.5f);
        message.setDoubleProperty("aDouble", 2.5);
        message.setBooleanProperty("aFlag", true);
        message.setStringProperty("größe", "ß \uD83C\uDF0A");
        message.setStringProperty("empty", "");
        message.setStringProperty("nothing", null);
        session.createProducer(session.createTopic(topic)).send(message, DeliveryMode.NON_PERSISTENT, 7, 3_600_000);
        return message;
    }

    /** What differs between two sends is told as whether it is that of the one sent. Artemis' own notes are left out. */
    private static Map<String, Object> describe(Message got, Message sent) throws JMSException {
        Map<String, Object> all = new TreeMap<>();
        for (Object each : Collections.list((Enumeration<?>) got.getPropertyNames())) {
            String name = each.toString();
            if (!name.matches("ob_.*|_+AMQ_.*|JMS_AMQP_.*|NATIVE_MESSAGE_ID")) {
                all.put(name, got.getObjectProperty(name));
            }
        }
        all.put("id", sent.getJMSMessageID().equals(got.getJMSMessageID()));
        all.put("timestamp", sent.getJMSTimestamp() == got.getJMSTimestamp());
        all.put("expiration", sent.getJMSExpiration() == got.getJMSExpiration());
        all.put(
                "destination",
                ((Topic) got.getJMSDestination())
                        .getTopicName()
                        .equals(((Topic) sent.getJMSDestination()).getTopicName()));
        all.put(
                "replyTo",
                got.getJMSReplyTo() instanceof jakarta.jms.Queue queue ? queue.getQueueName() : got.getJMSReplyTo());
        all.put(
                "rest",
                Arrays.asList(
                        got.getJMSType(),
                        got.getJMSCorrelationID(),
                        got.getJMSPriority(),
                        got.getJMSDeliveryMode(),
                        got.getJMSRedelivered()));
        return all;
    }
}
