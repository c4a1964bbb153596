package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.order;

import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.paho.mqttv5.client.IMqttToken;
import org.eclipse.paho.mqttv5.client.MqttAsyncClient;
import org.eclipse.paho.mqttv5.client.MqttCallback;
import org.eclipse.paho.mqttv5.client.MqttConnectionOptions;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.eclipse.paho.mqttv5.common.MqttException;
import org.eclipse.paho.mqttv5.common.MqttMessage;
import org.eclipse.paho.mqttv5.common.MqttSubscription;
import org.eclipse.paho.mqttv5.common.packet.MqttProperties;
import org.eclipse.paho.mqttv5.common.packet.UserProperty;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Clients.Box;
import org.ontobus.broker.Clients.Got;
import org.ontobus.broker.Clients.Protocol;
import org.ontobus.testing.Fixtures;

/** What only MQTT has. */
class MqttTest {
    private static TestNode node;
    private final Clients clients = new Clients(node.node);
    private final List<MqttAsyncClient> opened = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        node = new TestNode(Node.builder(data).schemas(TestNode.SHOP));
    }

    @AfterAll
    static void stop() throws Exception {
        node.close();
    }

    @AfterEach
    void disconnect() throws Exception {
        for (MqttAsyncClient client : opened) {
            client.disconnect(0).waitForCompletion(TestNode.PATIENCE_MS);
            client.close();
        }
        clients.close();
    }

    @Test
    void aRetainedEventReachesLiveAndLaterSubscribersAsEachAsksForIt() throws Exception {
        Box live = clients.subscribe(Protocol.MQTT_5, "events.Sale.kept.#", "");
        retain("events.order.kept.a", order(1));
        retain("events.order.kept.a", order(2));
        retain("events.order.kept.b", order(3));
        retain("events.order.kept.c", order(4));
        retain("events.order.kept.c", "");
        Got first = live.next();
        assertThat(first.properties())
                .containsEntry("retain", "0")
                .containsEntry("content-type", "application/ld+json");
        Got second = live.next();
        assertThat(live.ids(2)).containsExactly(3, 4);

        Box later = clients.subscribe(Protocol.MQTT_3, "events.Business.kept.*", "");
        Box choosy = clients.subscribe(Protocol.MQTT_5, "events.order.kept.#", "id > 2 AND ob_format = 'original'");
        node.publish("events.order.kept.a", order(5));

        Got kept = later.next();
        assertThat(kept.topic()).isEqualTo("events/Business/kept/a");
        assertThat(kept.body()).isEqualTo(second.body());
        assertThat(kept.properties()).containsEntry("retain", "1");
        assertThat(later.ids(2)).containsExactly(3, 5);
        assertThat(List.of(choosy.next().body(), choosy.next().body())).containsExactly(order(3), order(5));
    }

    @Test
    void aDeliverysTopicMatchesTheFilterThatAskedForIt() throws Exception {
        Map<String, String> topics = Map.of(
                "events", "events",
                "events/#", "events/order/eu/a_b",
                "events/+", "events/order",
                "events/Sale", "events/Sale",
                "events/+/eu/+", "events/order/eu/a_b",
                "$share/crew/events/Paperwork/eu/#", "events/Paperwork/eu/a_b");
        BlockingQueue<Map.Entry<String, MqttMessage>> got = new LinkedBlockingQueue<>();
        MqttAsyncClient client = connect("topics", got);
        Map<Integer, String> expected = new HashMap<>();
        for (String filter : topics.keySet()) {
            MqttSubscription subscription = new MqttSubscription(filter, 2);
            MqttProperties properties = properties("selector", "id = 77");
            properties.setSubscriptionIdentifier(expected.size() + 1);
            expected.put(expected.size() + 1, topics.get(filter));
            done(client.subscribe(new MqttSubscription[] {subscription}, null, null, properties));
        }

        node.publish("events.order.eu.a+b", order(77));

        Map<Integer, String> found = new HashMap<>();
        while (found.size() < expected.size()) {
            Map.Entry<String, MqttMessage> next = got.poll(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
            assertThat(next.getValue().getProperties().getSubscriptionIdentifiers())
                    .hasSize(1);
            found.put(
                    next.getValue().getProperties().getSubscriptionIdentifiers().get(0), next.getKey());
        }
        assertThat(found).isEqualTo(expected);
    }

    @Test
    void aRefusalNamesItsReasonAndKeepsTheConnection() throws Exception {
        BlockingQueue<Map.Entry<String, MqttMessage>> got = new LinkedBlockingQueue<>();
        MqttAsyncClient client = connect("careless", got);
        MqttSubscription[] filters = {
            new MqttSubscription("events/ordr", 1), new MqttSubscription("events/order/care", 1)
        };

        IMqttToken subscribed = done(client.subscribe(filters, null, null, properties("ob_format", "original")));
        IMqttToken refused = done(client.publish("events/order/care", "<order".getBytes(UTF_8), 1, false));
        done(client.publish("events/order/care", "<order".getBytes(UTF_8), 0, false));
        done(client.publish("events/order/care", order(1).getBytes(UTF_8), 2, false));

        assertThat(subscribed.getReasonCodes()).containsExactly(0x8F, 1);
        assertThat(subscribed.getResponseProperties().getReasonString()).contains("ordr", "order");
        assertThat(refused.getReasonCodes()).containsExactly(0x99);
        assertThat(refused.getResponseProperties().getReasonString()).contains("malformed");
        assertThat(got.poll(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS)
                        .getValue()
                        .getPayload())
                .asString(UTF_8)
                .isEqualTo(order(1));
    }

    @Test
    void aBadEventAtQosZeroDoesNotCostThoseBehindIt() throws Exception {
        Box box = clients.subscribe(Protocol.CORE, "events.order.zero", "");
        Clients.assumeMosquitto();
        Process publisher = new ProcessBuilder(
                        "mosquitto_pub",
                        "-h",
                        "127.0.0.1",
                        "-p",
                        "" + URI.create(node.node.url()).getPort(),
                        "-V",
                        "311",
                        "-t",
                        "events/order/zero",
                        "-l")
                .start();
        try (var lines = publisher.outputWriter(UTF_8)) {
            lines.write("<order\n");
            // Enough for the node to stop reading, and go on.
            for (int id = 0; id < 200; id++) {
                lines.write(
                        Fixtures.order("id='" + id + "'", "<customer>" + "c".repeat(20_000) + "</customer>") + "\n");
            }
            lines.flush();
            assertThat(box.ids(200)).isSorted();
        } finally {
            publisher.destroyForcibly();
        }
    }

    @Test
    void eventsArriveInTheirOrder() throws Exception {
        Box box = clients.subscribe(Protocol.MQTT_5, "events.order.ordered", "");
        jakarta.jms.Session hasty =
                node.connect("?blockOnDurableSend=false", null).createSession();
        try (var producer = hasty.createProducer(hasty.createTopic("events.order.ordered"))) {
            for (int id = 0; id < 300; id++) {
                producer.send(hasty.createTextMessage(order(id)));
            }
        }

        assertThat(box.ids(300)).isSorted();
    }

    @Test
    void aWillIsAnEventLikeAnyOther() throws Exception {
        Box box = clients.subscribe(Protocol.STOMP, "events.Sale.will", "");
        MqttAsyncClient client = new MqttAsyncClient(node.node.url(), "mortal", new MemoryPersistence());
        MqttConnectionOptions options = new MqttConnectionOptions();
        options.setWill("events/order/will", new MqttMessage(order(9).getBytes(UTF_8), 1, true, null));
        done(client.connect(options));

        client.disconnectForcibly(0, 0, false);
        client.close(true);

        assertThat(box.ids(1)).containsExactly(9);
    }

    @Test
    void noLocalAndRetainAsPublishedHoldForWildcards() throws Exception {
        BlockingQueue<Map.Entry<String, MqttMessage>> got = new LinkedBlockingQueue<>();
        MqttAsyncClient client = connect("bridge", got);
        MqttSubscription subscription = new MqttSubscription("events/Sale/bridge/#", 1);
        subscription.setNoLocal(true);
        subscription.setRetainAsPublished(true);
        done(client.subscribe(
                new MqttSubscription[] {subscription},
                null,
                null,
                properties("selector", "id < 9 AND ob_format = 'original'")));

        done(client.publish("events/order/bridge", order(1).getBytes(UTF_8), 1, false));
        node.publish("events.order.bridge", order(2));
        retain("events.order.bridge", order(3));

        for (int id = 2; id <= 3; id++) {
            MqttMessage message =
                    got.poll(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS).getValue();
            assertThat(message.getPayload()).asString(UTF_8).isEqualTo(order(id));
            assertThat(message.isRetained()).isEqualTo(id == 3);
        }
    }

    @Test
    void theMembersOfAShareTakeTurnsAndNeedOneSelector() throws Exception {
        String share = "$share.crew.events.order.shared";
        Box first = clients.subscribe(Protocol.MQTT_5, share, "id > 1");
        Box second = clients.subscribe(Protocol.MQTT_5, share, "id > 1");
        assertThatThrownBy(() -> clients.subscribe(Protocol.MQTT_3, share, "")).hasMessage("128");
        for (int id = 1; id <= 3; id++) {
            node.publish("events.order.shared", order(id));
        }

        assertThat(List.of(first.next().id(), second.next().id())).containsExactlyInAnyOrder(2, 3);
    }

    private void retain(String topic, String body) throws Exception {
        clients.mosquittoPublish(Protocol.MQTT_5, topic, body.getBytes(UTF_8), List.of("-r"));
    }

    private static MqttProperties properties(String name, String value) {
        MqttProperties properties = new MqttProperties();
        properties.setUserProperties(List.of(new UserProperty(name, value)));
        return properties;
    }

    private static IMqttToken done(IMqttToken token) throws MqttException {
        token.waitForCompletion(TestNode.PATIENCE_MS);
        return token;
    }

    private MqttAsyncClient connect(String id, BlockingQueue<Map.Entry<String, MqttMessage>> got) throws MqttException {
        MqttAsyncClient client = new MqttAsyncClient(node.node.url(), id, new MemoryPersistence());
        client.setCallback((MqttCallback) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {MqttCallback.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("messageArrived")) {
                        got.add(Map.entry((String) arguments[0], (MqttMessage) arguments[1]));
                    }
                    return null;
                }));
        MqttConnectionOptions options = new MqttConnectionOptions();
        options.setTopicAliasMaximum(10);
        done(client.connect(options));
        opened.add(client);
        return client;
    }
}
