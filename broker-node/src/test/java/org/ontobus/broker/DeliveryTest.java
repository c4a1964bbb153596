package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.TestNode.SHOP;
import static org.ontobus.broker.TestNode.bytes;
import static org.ontobus.broker.TestNode.drain;
import static org.ontobus.broker.TestNode.id;
import static org.ontobus.broker.TestNode.ids;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.order;
import static org.ontobus.broker.TestNode.send;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Format;
import org.ontobus.testing.Fixtures;

class DeliveryTest {
    private TestNode bus;

    @BeforeEach
    void start(@TempDir Path data) throws JMSException {
        bus = new TestNode(Node.builder(data).schemas(SHOP));
    }

    @AfterEach
    void stop() throws Exception {
        bus.close();
    }

    @Test
    void aTopicGetsItsTypeAndAllSubtypesOnceEach() throws Exception {
        Map<String, MessageConsumer> consumers = new LinkedHashMap<>();
        for (String topic : List.of(
                "events", "events.#", "events.Business", "events.Paperwork", "events.shop:order", "events.Refund")) {
            consumers.put(topic, bus.subscribe(topic, null));
        }
        bus.publish("events", order(1));
        bus.publish("events.Sale", Fixtures.PREFIXES + "[] a ex:Refund ; ob:id 2 .");

        Map<String, List<Integer>> received = new HashMap<>();
        for (String topic : consumers.keySet()) {
            received.put(topic, ids(consumers.get(topic)));
        }
        assertThat(received)
                .isEqualTo(Map.of(
                        "events",
                        List.of(1, 2),
                        "events.#",
                        List.of(1, 2),
                        "events.Business",
                        List.of(1, 2),
                        "events.Paperwork",
                        List.of(1),
                        "events.shop:order",
                        List.of(1),
                        "events.Refund",
                        List.of(2)));
    }

    @Test
    void filtersOnContentHeadersAndProperties() throws Exception {
        List<MessageConsumer> consumers = new ArrayList<>();
        for (String selector : List.of(
                "id = 2",
                "XPATH '/order[some $i in @id satisfies $i = 2]'",
                "ob_xpath = '/order[id>1]' AND id < 3",
                "region = 'r2' AND ob_type = 'order'",
                "JMSPriority = 2 AND JMSDeliveryMode = 'PERSISTENT'",
                "JMSCorrelationID = 'c2' AND JMSType = 't'")) {
            consumers.add(bus.subscribe("events.order", selector));
        }
        MessageProducer producer = bus.session.createProducer(bus.session.createTopic("events"));
        for (int id = 1; id <= 3; id++) {
            Message message = bus.session.createTextMessage(order(id));
            message.setStringProperty("region", "r" + id);
            message.setStringProperty("ob_type", "forged");
            message.setJMSCorrelationID("c" + id);
            message.setJMSType("t");
            producer.send(message, DeliveryMode.PERSISTENT, id, 0);
        }

        assertThat(consumers).allSatisfy(consumer -> assertThat(ids(consumer)).containsExactly(2));
    }

    @Test
    void carriesThePublishersHeadersAndItsOwn() throws Exception {
        MessageConsumer consumer = bus.subscribe("events.Sale.eu.#", null);
        Message sent = bytes(
                bus.session,
                Fixtures.order("timestamp='2030-01-01T00:00:01Z'", "<customer/>")
                        .getBytes(UTF_8));
        sent.setJMSReplyTo(bus.session.createQueue("replies"));
        sent.setIntProperty("hops", 3);
        sent.setStringProperty("ob_id", "forged");
        sent.setStringProperty("ob_error", "forged");
        bus.publish("events.order.us", order(1));
        bus.session
                .createProducer(bus.session.createTopic("events.order.eu.de"))
                .send(sent, DeliveryMode.PERSISTENT, 7, 600_000);

        Message received = next(consumer);

        assertThat(received).isInstanceOf(TextMessage.class);
        assertThat(List.of(
                        received.getJMSMessageID(),
                        received.getJMSTimestamp(),
                        received.getJMSExpiration(),
                        received.getJMSPriority(),
                        received.getJMSReplyTo(),
                        received.getJMSDestination()))
                .containsExactly(
                        sent.getJMSMessageID(),
                        sent.getJMSTimestamp(),
                        sent.getJMSExpiration(),
                        7,
                        sent.getJMSReplyTo(),
                        sent.getJMSDestination());
        Map<String, Object> expected = new HashMap<>(Map.of(
                "hops",
                3,
                "ob_type",
                "order",
                "ob_typeIri",
                "urn:shop#order",
                "ob_sourceType",
                "urn:shop#order",
                "ob_time",
                1_893_456_001_000L,
                "ob_timeEnd",
                1_893_456_001_000L,
                "ob_channel",
                "eu.de",
                "ob_publisher",
                "tester",
                "ob_ontology",
                bus.node.ontology().version(),
                "ob_contentType",
                "application/ld+json"));
        expected.put(
                "ob_id",
                new ObjectMapper()
                        .readTree(received.getBody(String.class))
                        .get("@id")
                        .asText());
        expected.put(
                "ob_types", "urn:shop#order urn:ex#Sale urn:ex#Paperwork urn:ex#Business urn:ontobus:core#BaseEvent");
        expected.put("ob_error", null);
        assertThat(expected.keySet())
                .allSatisfy(name ->
                        assertThat(received.getObjectProperty(name)).as(name).isEqualTo(expected.get(name)));
    }

    @Test
    void eachSubscriberGetsItsOwnFormatOfOneEvent() throws Exception {
        Map<Format, MessageConsumer> consumers = new EnumMap<>(Format.class);
        for (Format format : Format.values()) {
            consumers.put(format, bus.subscribe("events", "ob_format = '" + format + "'"));
        }
        bus.publish("events", order(1));

        Map<Format, String> openings = Map.of(
                Format.JSONLD,
                "{\"@context\"",
                Format.TURTLE,
                "@prefix",
                Format.NTRIPLES,
                "<urn:uuid:",
                Format.RDFXML,
                "<rdf:RDF",
                Format.HERMES,
                "<h:hermes",
                Format.ECCO,
                "<order xmlns=\"",
                Format.ORIGINAL,
                order(1));
        Set<String> identities = new HashSet<>();
        for (Format format : Format.values()) {
            Message message = next(consumers.get(format));
            assertThat(message.getBody(String.class)).startsWith(openings.get(format));
            identities.add(message.getStringProperty("ob_id"));
        }
        assertThat(identities).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"10,false", "200000,false", "3000000,false", "200000,true", "3000000,true"})
    void theOriginalIsTheVeryBytesInTheSameKindOfMessage(int size, boolean compressed) throws Exception {
        MessageConsumer original = bus.subscribe("events", "ob_format = 'original'");
        MessageConsumer json = bus.subscribe("events", null);
        Session sender =
                bus.connect("?compressLargeMessage=" + compressed, "sender").createSession();
        String text = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n"
                + Fixtures.order("<tag>" + "é".repeat(size) + "</tag>");
        byte[] latin = text.getBytes(StandardCharsets.ISO_8859_1);

        send(sender, "events", bytes(sender, latin));
        send(sender, "events", sender.createTextMessage(text));

        assertThat(Arrays.equals(((BytesMessage) next(original)).getBody(byte[].class), latin))
                .isTrue();
        assertThat(((TextMessage) next(original)).getText().equals(text)).isTrue();
        for (int i = 0; i < 2; i++) {
            assertThat(next(json).getBody(String.class).contains("[\"" + "é".repeat(size) + "\"]"))
                    .isTrue();
        }
    }

    @Test
    void rolledBackEventsReachNobody() throws Exception {
        MessageConsumer plain = bus.subscribe("events", null);
        MessageConsumer durable = bus.session.createDurableConsumer(
                bus.session.createTopic("events"), "d", "ob_format = 'turtle'", false);
        Session transacted = bus.connect("", "sender").createSession(Session.SESSION_TRANSACTED);

        send(transacted, "events", transacted.createTextMessage(order(1)));
        transacted.rollback();
        send(transacted, "events", transacted.createTextMessage(order(2)));
        assertThat(drain(plain)).isEmpty();
        transacted.commit();

        assertThat(ids(plain)).containsExactly(2);
        assertThat(drain(durable)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSharedSubscriptionGetsEachEventOnce(boolean durable) throws Exception {
        List<MessageConsumer> consumers = new ArrayList<>();
        Topic topic = bus.session.createTopic("events.order");
        for (int i = 0; i < 2; i++) {
            consumers.add(
                    durable
                            ? bus.session.createSharedDurableConsumer(topic, "s", "id > 1")
                            : bus.session.createSharedConsumer(topic, "s", "id > 1"));
        }
        for (int id = 1; id <= 5; id++) {
            bus.publish("events", order(id));
        }

        List<Integer> all = new ArrayList<>(ids(consumers.get(0)));
        assertThat(all).hasSize(2);
        all.addAll(ids(consumers.get(1)));
        assertThat(all).containsExactlyInAnyOrder(2, 3, 4, 5);
    }

    @Test
    void whatIsNeverAcknowledgedComesAgainAndEndsAmongTheDead() throws Exception {
        Session session = bus.connect("", "careful").createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(session.createTopic("events.order"), "id = 1");
        bus.publish("events", order(1));

        for (int attempt = 1; attempt <= 10; attempt++) {
            assertThat(next(consumer).getIntProperty("JMSXDeliveryCount")).isEqualTo(attempt);
            session.recover();
        }

        assertThat(id(next(bus.session.createConsumer(bus.session.createQueue("ontobus.dead")))))
                .isEqualTo(1);
    }

    @Test
    void noLocalLeavesOutTheConnectionsOwnEvents() throws Exception {
        MessageConsumer consumer = bus.session.createConsumer(bus.session.createTopic("events.order"), "id > 0", true);
        Session other = bus.connect("", "other").createSession();

        bus.publish("events", order(1));
        send(other, "events", other.createTextMessage(order(2)));

        assertThat(ids(consumer)).containsExactly(2);
    }

    @Test
    void anIdenticalRepeatOfAKeyedEventIsCountedAndNotDelivered() throws Exception {
        MessageConsumer consumer = bus.subscribe("events.Notice", null);
        Session transacted = bus.connect("", "sender").createSession(Session.SESSION_TRANSACTED);
        String notice = Fixtures.PREFIXES + "[] a ex:Notice ; ob:id 1 ; ex:text '%s' .";

        send(transacted, "events", transacted.createTextMessage(notice.formatted("first")));
        transacted.rollback();
        send(transacted, "events", transacted.createTextMessage(notice.formatted("first")));
        send(transacted, "events", transacted.createTextMessage(notice.formatted("first")));
        transacted.commit();
        bus.publish("events", notice.formatted("first") + "\n# polled again");
        bus.publish("events", notice.formatted("changed"));

        assertThat(ids(consumer)).containsExactly(1, 1);
        assertThat(bus.node.status().events().repeated()).isEqualTo(2);
    }

    @Test
    void otherAddressesArePlainArtemis() throws Exception {
        MessageConsumer byProperty = bus.subscribe("eventsource", "id = 1");
        MessageConsumer byXPath = bus.subscribe("eventsource", "XPATH '/a'");
        Message message = bus.session.createTextMessage("<a/>");
        message.setIntProperty("id", 1);

        bus.publish("eventsource", "<b/>");
        send(bus.session, "eventsource", message);

        assertThat(next(byProperty).getBody(String.class)).isEqualTo("<a/>");
        assertThat(next(byXPath).getBody(String.class)).isEqualTo("<a/>");
    }

    @Test
    void healthAndSubscriptionsAreServedOverHttp() throws Exception {
        MessageConsumer failing = bus.subscribe("events.order", "XPATH '/order[customer>1]'");
        bus.subscribe("events.order", "id = 1").close();
        bus.publish("events", order(1));

        JsonNode health = new ObjectMapper()
                .readTree(bus.node.httpUrl().resolve("/health").toURL().openStream());
        JsonNode listed = new ObjectMapper()
                .readTree(bus.node.httpUrl().resolve("/subscriptions").toURL().openStream());

        assertThat(drain(failing)).isEmpty();
        assertThat(health.toString())
                .contains("\"status\":\"up\"", "\"subscriptions\":1", "\"accepted\":1", "\"unmatched\":1");
        assertThat(listed.toString()).contains("\"errors\":1", "customer is compared with a number");
    }
}
