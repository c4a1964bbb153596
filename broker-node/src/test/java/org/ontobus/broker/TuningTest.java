package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import org.eclipse.paho.mqttv5.client.MqttAsyncClient;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.RefusedException;

class TuningTest {
    @TempDir
    Path data;

    @Test
    void settingsReachArtemisAndItsPort() throws Exception {
        Node.Builder builder = Node.builder(data)
                .schemas(TestNode.SHOP)
                .artemis("addressSettings.\"jobs.#\".defaultRingSize", "1")
                .artemis("addressSettings.\"events.#\".redeliveryDelay", "3600000")
                .artemis("acceptor.protocols", "CORE,MQTT")
                .artemis("acceptor.maximumPacketSize", "1000");
        try (TestNode node = new TestNode(builder)) {
            Session session = node.connect("", null).createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(session.createTopic("events"));
            node.publish("events", TestNode.order(1));
            TestNode.next(consumer);
            session.rollback();
            node.publish("events", TestNode.order(2));

            assertThat(TestNode.id(TestNode.next(consumer))).isEqualTo(2);
            var jobs = node.session.createQueue("jobs.new");
            node.session.createProducer(jobs).send(node.session.createTextMessage("old"));
            node.session.createProducer(jobs).send(node.session.createTextMessage("new"));
            assertThat(TestNode.next(node.session.createConsumer(jobs)).getBody(String.class))
                    .isEqualTo("new");

            MqttAsyncClient mqtt = new MqttAsyncClient(node.node.url(), "small", new MemoryPersistence());
            var connecting = mqtt.connect();
            connecting.waitForCompletion(TestNode.PATIENCE_MS);
            mqtt.disconnect(0).waitForCompletion(TestNode.PATIENCE_MS);
            mqtt.close();
            assertThat(connecting.getResponseProperties().getMaximumPacketSize())
                    .isEqualTo(1000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            journalSyncTransactional                          | false      | a crash
            JournalDirectory                                  | elsewhere  | --data
            securityEnabled                                   | false      | --users
            acceptorConfigurations.open.params.port           | 1          | one port
            addressSettings.#.addressFullMessagePolicy        | DROP       | own addresses
            addressSettings."*.Hazard".expiryDelay            | 1          | own addresses
            addressSettings."events.#".defaultLastValueQueue  | true       | own addresses
            addressSettings."ontobus.dead".redeliveryDelay    | 1          | own addresses
            divertConfigurations.spy.address                  | events.#   | own addresses
            divertConfigurations.in.forwardingAddress         | events     | own addresses
            addressConfigurations.x.queueConfigs.y.address    | queries.q  | own addresses
            ${name}Enabled                                    | false      | written out
            journalFileSize                                   | 20M        | whole number
            journalType                                       | PAPER      | cannot have this value
            addressSettings.jobs.autoCreateQueues             | maybe      | true or false
            IDCacheSize                                       | 10         | repeat
            journalBufferSize_NIO                             | 65536      | could not store
            acceptor.sslEnabled                               | false      | none that the port takes
            acceptor.protocols                                | MQTT       | must be CORE
            addressSettings.jobs.redeliveryDelai              | 1          | does not exist
            """)
    void whatWouldUndoAGuaranteeIsRefusedWithTheReason(String key, String value, String reason) {
        assertThatThrownBy(() -> Node.builder(data).artemis(key, value))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(reason);
    }
}
