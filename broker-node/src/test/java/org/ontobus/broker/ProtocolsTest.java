package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.order;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.vertx.core.buffer.Buffer;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ontobus.broker.Clients.Box;
import org.ontobus.broker.Clients.Got;
import org.ontobus.broker.Clients.Protocol;
import org.ontobus.broker.Clients.Refused;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

/** What every protocol must do as JMS does, on one node. */
class ProtocolsTest {
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    private static TestNode node;
    private final Clients clients = new Clients(node.node);

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        List<SchemaFile> files = new ArrayList<>(TestNode.SHOP.files());
        files.addAll(Schemas.read(List.of(Path.of("../schemas/hazard/hazard.ttl"), Path.of("../samples/tide/schemas")))
                .files());
        node = new TestNode(Node.builder(data).schemas(new Schemas(files)));
    }

    @AfterAll
    static void stop() throws Exception {
        node.close();
    }

    @AfterEach
    void disconnect() throws Exception {
        clients.close();
    }

    @Test
    void everyPairCarriesSmallAndLargeEventsToASupertype() throws Exception {
        Map<Protocol, Box> boxes = new java.util.EnumMap<>(Protocol.class);
        for (Protocol to : Protocol.values()) {
            boxes.put(to, clients.subscribe(to, "events.Business.pairs.*", ""));
        }
        for (Protocol from : Protocol.values()) {
            for (String customer : List.of("Zoë 河", "Zoë 河".repeat(100_000))) {
                String body = Fixtures.order("id='7'", "<customer>" + customer + "</customer>");
                clients.publish(
                        from,
                        "events.order.pairs.de",
                        body,
                        Map.of("traceparent", TRACE, "shift", "night", "ob_type", "forged"));
                for (Protocol to : Protocol.values()) {
                    Got got = boxes.get(to).next();
                    assertThat(got.topic())
                            .as("%s to %s: %.200s", from, to, got.body())
                            .isEqualTo(to.isMqtt() ? "events/Business/pairs/de" : "events.order.pairs.de");
                    assertThat(new ObjectMapper()
                                    .readTree(got.body())
                                    .get("customer")
                                    .asText()
                                    .equals(customer))
                            .as("%s to %s", from, to)
                            .isTrue();
                    if (to != Protocol.MQTT_3) {
                        assertThat(got.properties())
                                .as("%s to %s", from, to)
                                .containsEntry("ob_type", "order")
                                .containsEntry("ob_channel", "pairs.de")
                                .containsEntry("ob_contentType", "application/ld+json")
                                .containsKeys("ob_id", "ob_time", "ob_publisher")
                                .doesNotContainKey("receipt");
                    }
                    if (to != Protocol.MQTT_3 && from != Protocol.MQTT_3) {
                        assertThat(got.properties())
                                .as("%s to %s", from, to)
                                .containsEntry("traceparent", TRACE)
                                .containsEntry("shift", "night");
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = "MQTT_3", mode = EnumSource.Mode.EXCLUDE)
    void selectorsAndFormatsMeanTheSame(Protocol protocol) throws Exception {
        String topic = "events.order.chosen";
        // Artemis' own parser takes neither of these.
        Box sql = clients.subscribe(
                protocol, topic, "customer >= 'c' AND id > 1 AND shift = 'night' AND ob_format = 'turtle'");
        Box xpath = clients.subscribe(
                protocol, topic, "XPATH '/order[some $i in @id satisfies $i = 3]' AND ob_format = 'original'");
        for (int id = 1; id <= 3; id++) {
            clients.publish(protocol, topic, order(id), Map.of("shift", id == 2 ? "day" : "night"));
        }

        Got turtle = sql.next();
        assertThat(turtle.properties()).containsEntry("ob_contentType", "text/turtle");
        assertThat(turtle.body()).contains("urn:shop#").containsPattern("id>? \"?3");
        assertThat(xpath.next().body()).isEqualTo(order(3));
    }

    @ParameterizedTest
    @EnumSource
    void refusesWithTheReason(Protocol protocol) throws Exception {
        String bad = Fixtures.order("id='" + protocol + "'", "<customer>c</customer>");
        try (MessageConsumer rejected = node.rejected()) {
            TestNode.drain(rejected);

            assertThatThrownBy(() -> clients.publish(protocol, "events", bad))
                    .isInstanceOf(Refused.class)
                    .hasMessageContaining(
                            switch (protocol) {
                                case MQTT_3 -> "connection was lost";
                                case MQTT_5 -> "Payload format invalid";
                                default -> "/order/@id";
                            });
            assertThat(TestNode.next(rejected).getStringProperty("ob_error")).contains(protocol.name());
        }
        assertThatThrownBy(() -> clients.subscribe(protocol, "events.ordr", ""))
                .isInstanceOf(Refused.class)
                .hasMessageContaining(
                        switch (protocol) {
                            case MQTT_3 -> "128";
                            case MQTT_5 -> "143";
                            default -> "order";
                        });
        if (protocol != Protocol.MQTT_3) {
            assertThatThrownBy(() -> clients.subscribe(protocol, "events.order", "XPATH '/order[custmer]'", "picky"))
                    .isInstanceOf(Refused.class)
                    .hasMessageContaining(protocol.isMqtt() ? "131" : "customer");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AMQP", "STOMP", "MQTT_5"})
    void anotherSelectorStartsADurableSubscriptionAnew(Protocol protocol) throws Exception {
        String topic = "events.order.anew" + protocol;
        String name = "anew" + protocol;
        clients.subscribe(protocol, topic, "id < 10", name).close();
        clients.subscribe(protocol, topic, "id > 10", name).close();
        node.publish(topic, order(1));
        node.publish(topic, order(11));

        assertThat(clients.subscribe(protocol, topic, "id > 10", name).ids(1)).containsExactly(11);
    }

    @ParameterizedTest
    @EnumSource(names = {"AMQP", "STOMP", "MQTT_5"})
    void anEventOverTheLimitIsRefusedByName(Protocol protocol) {
        assertThatThrownBy(() -> clients.publish(protocol, "events", order(1) + " ".repeat(18 << 20)))
                .isInstanceOf(Refused.class)
                .hasMessageContaining("too-large");
    }

    @Test
    void aMappedEventKeepsItsSourcesTrace() throws Exception {
        Box surges = clients.subscribe(Protocol.AMQP, "events.Surge", "");
        try (Stream<Path> bulletins = Files.list(Path.of("../samples/tide/events"))) {
            String bulletin = Files.readString(bulletins.sorted().findFirst().orElseThrow());
            clients.publish(Protocol.MQTT_5, "events", bulletin, Map.of("traceparent", TRACE));
        }

        assertThat(surges.next().properties()).containsEntry("ob_type", "Surge").containsEntry("traceparent", TRACE);
    }

    @Test
    void theProtocolsOwnContentTypeGivesTheEncoding() throws Exception {
        Box box = clients.subscribe(Protocol.CORE, "events.order.latin", "");
        byte[] body =
                Fixtures.order("", "<customer>€</customer>").getBytes(java.nio.charset.Charset.forName("ISO-8859-15"));
        String type = "application/xml;charset=ISO-8859-15";

        clients.mosquittoPublish(
                Protocol.MQTT_5, "events.order.latin", body, List.of("-D", "publish", "content-type", type));
        try (Clients.Stomp stomp = clients.new Stomp(null)) {
            stomp.await(stomp.connection.send(
                    "/topic/events.order.latin", new HashMap<>(Map.of("content-type", type)), Buffer.buffer(body)));
        }
        Session session = clients.jms(Protocol.AMQP, "").createSession();
        BytesMessage message = TestNode.bytes(session, body);
        ((org.apache.qpid.jms.provider.amqp.message.AmqpJmsMessageFacade)
                        ((org.apache.qpid.jms.message.JmsMessage) message).getFacade())
                .setContentType(org.apache.qpid.proton.amqp.Symbol.valueOf(type));
        TestNode.send(session, "events.order.latin", message);

        for (int i = 0; i < 3; i++) {
            assertThat(box.next().body()).contains("\"customer\":\"€\"");
        }
    }

    @Test
    void amqpHasTransactionsBytesNoLocalAndSharedSubscriptions() throws Exception {
        Connection connection = clients.jms(Protocol.AMQP, "");
        connection.start();
        Session session = connection.createSession();
        Topic topic = session.createTopic("events.order.amqp");
        MessageConsumer others = session.createConsumer(topic, "id = 1 OR id = 3 OR id = 4", true);
        MessageConsumer original = session.createConsumer(topic, "ob_format = 'original'");
        MessageConsumer first = session.createSharedConsumer(topic, "workers", "id > 1");
        MessageConsumer second = session.createSharedConsumer(topic, "workers", "id > 1");
        Session sender = connection.createSession(Session.SESSION_TRANSACTED);

        TestNode.send(sender, "events.order.amqp", sender.createTextMessage(order(2)));
        sender.rollback();
        TestNode.send(sender, "events.order.amqp", TestNode.bytes(sender, order(3).getBytes(UTF_8)));
        sender.commit();
        node.publish("events.order.amqp", order(4));

        assertThat(TestNode.id(TestNode.next(others))).isEqualTo(4);
        assertThat(TestNode.next(original).getBody(byte[].class)).isEqualTo(order(3).getBytes(UTF_8));
        assertThat(List.of(TestNode.id(TestNode.next(first)), TestNode.id(TestNode.next(second))))
                .containsExactlyInAnyOrder(3, 4);
    }

    @Test
    void anAmqpClientThatTakesATopicForAQueueHindersNobody() throws Exception {
        Session session = clients.jms(Protocol.AMQP, "").createSession();
        assertThatThrownBy(() -> session.createConsumer(session.createQueue("events.order.queue")))
                .hasMessageContaining("is a topic");
        assertThatThrownBy(() -> session.createProducer(session.createQueue("events.order.queue")))
                .isInstanceOf(JMSException.class);

        MessageConsumer consumer = session.createConsumer(session.createTopic("events.order.queue"));
        Box box = clients.subscribe(Protocol.STOMP, "events.order.queue", "");
        node.publish("events.order.queue", order(1));
        assertThat(box.ids(1)).containsExactly(1);
        consumer.close();
    }

    @Test
    void stompHasTransactionsAndSharesADurableSubscriptionByItsName() throws Exception {
        Box first = clients.subscribe(Protocol.STOMP, "/topic/events.order.stomp", "id > 0", "crew");
        Box second = clients.subscribe(Protocol.STOMP, "events.order.stomp", "id > 0", "crew");
        assertThatThrownBy(() -> clients.subscribe(Protocol.STOMP, "events.order.stomp", "id > 5", "crew"))
                .hasMessageContaining("in use");

        try (Clients.Stomp stomp = clients.new Stomp(null)) {
            for (int id = 1; id <= 3; id++) {
                stomp.await(stomp.connection.beginTX("t" + id));
                stomp.await(stomp.connection.send(
                        "events.order.stomp",
                        new HashMap<>(Map.of("transaction", "t" + id)),
                        Buffer.buffer(order(id))));
                stomp.await(id == 1 ? stomp.connection.abort("t" + id) : stomp.connection.commit("t" + id));
            }
        }

        assertThat(List.of(first.next().id(), second.next().id())).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void aWebPageCannotSpeakAProtocolInsideHttp() throws Exception {
        Box box = clients.subscribe(Protocol.CORE, "events.order.page", "");
        String frames = "CONNECT\n\n\0SEND\ndestination:events.order.page\n\n" + order(1) + "\0";
        try (Socket socket = new Socket(
                java.net.InetAddress.getLoopbackAddress(),
                URI.create(node.node.url()).getPort())) {
            socket.setSoTimeout((int) TestNode.PATIENCE_MS);
            socket.getOutputStream()
                    .write(("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + frames.length() + "\r\n\r\n"
                                    + frames)
                            .getBytes(UTF_8));
            assertThat(socket.getInputStream().readAllBytes()).isEmpty();
        }
        node.publish("events.order.page", order(2));

        assertThat(box.ids(1)).containsExactly(2);
    }

    @Test
    void otherAddressesArePlainArtemis() throws Exception {
        Box box = clients.subscribe(Protocol.MQTT_5, "chat.#", "");
        clients.mosquittoPublish(Protocol.MQTT_5, "chat.hall", "hello".getBytes(UTF_8), List.of("-r"));
        clients.publish(Protocol.STOMP, "chat.hall", "again");

        assertThat(List.of(box.next().body(), box.next().body())).containsExactly("hello", "again");
        assertThat(clients.subscribe(Protocol.MQTT_3, "chat.#", "").next().properties())
                .containsEntry("retain", "1");
    }
}
