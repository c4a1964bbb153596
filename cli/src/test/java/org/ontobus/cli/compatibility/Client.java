package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.eclipse.paho.mqttv5.client.MqttClient;
import org.eclipse.paho.mqttv5.client.MqttConnectionOptions;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.eclipse.paho.mqttv5.common.MqttException;
import org.ontobus.broker.Node;

/** A stock JMS client of a release's node, which knows the durable subscriptions that it has. */
final class Client implements AutoCloseable {
    private static final long PATIENCE_MS = 30_000;

    /** By name, the type and the selector of each. */
    private static final Map<String, List<String>> DURABLE = Map.of(
            "high", List.of("Reading", "level > 4"),
            "birch", List.of("Reading", "XPATH '/Reading[gauge = Birch]' AND ob_format = 'turtle'"),
            "away", List.of("Reading", "gauge = 'Alder'"),
            "paged", List.of("Report", "ob_format = 'original'"),
            "follower", List.of("Closure", "text = 'Ford Lane' AND ob_follow = true"),
            "newcomer", List.of("Closure", "ob_start = 'active'"),
            "sightings", List.of("Sighting", "text <> ''"),
            "rising", List.of("Rising", "highest > 0"),
            "total", List.of("Total", "metres > 0"),
            "floods", List.of("Flood", "gauge = 'Alder'"));

    final JMSContext jms;
    private final ActiveMQConnectionFactory factory;

    Client(Node node, String id) {
        factory = new ActiveMQConnectionFactory(node.url());
        jms = factory.createContext(Release.USER, Release.PASSWORD);
        jms.setClientID(id);
    }

    static MqttClient mqtt(Node node) throws MqttException {
        MqttConnectionOptions login = new MqttConnectionOptions();
        login.setUserName(Release.USER);
        login.setPassword(Release.PASSWORD.getBytes(UTF_8));
        MqttClient client = new MqttClient(node.url(), "sensor", new MemoryPersistence());
        client.connect(login);
        return client;
    }

    void publish(String... documents) {
        for (String document : documents) {
            jms.createProducer().send(jms.createTopic("events"), document);
        }
    }

    JMSConsumer subscribe(String name) {
        List<String> wanted = DURABLE.get(name);
        return jms.createDurableConsumer(jms.createTopic("events." + wanted.get(0)), name, wanted.get(1), false);
    }

    /** The bodies of all that a durable subscription has, which must be so many. */
    List<String> take(String name, int count) throws JMSException {
        return take(subscribe(name), count);
    }

    List<String> takeQueue(String name, int count) throws JMSException {
        return take(jms.createConsumer(jms.createQueue(name)), count);
    }

    private static List<String> take(JMSConsumer consumer, int count) throws JMSException {
        try (consumer) {
            List<String> bodies = new ArrayList<>();
            while (bodies.size() < count) {
                Message message = consumer.receive(PATIENCE_MS);
                assertThat(message)
                        .as("message %d of %d", bodies.size() + 1, count)
                        .isNotNull();
                bodies.add(message.getBody(String.class));
            }
            assertThat(consumer.receiveNoWait()).as("one more than %d", count).isNull();
            return bodies;
        }
    }

    @Override
    public void close() {
        try (factory) {
            jms.close();
        }
    }
}
