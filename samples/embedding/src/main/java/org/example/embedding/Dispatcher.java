package org.example.embedding;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.broker.Node;

/** Starts a node in this process, publishes a warning service's XML to it, and gets that back as a hazard. */
public final class Dispatcher {
    private Dispatcher() {}

    public static void main(String[] arguments) throws IOException {
        Path data = Path.of(arguments[0]);
        Path flood = Path.of(arguments[1]);
        Path schemas = flood.resolve("schemas");

        try (Node node = Node.builder(data).schemas(schemas).port(0).httpPort(0).start();
                ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(node.url());
                JMSContext jms = factory.createContext()) {
            JMSConsumer hazards = jms.createConsumer(jms.createTopic("events.Hazard"), "severity = 'Severe'");
            byte[] alert = Files.readAllBytes(flood.resolve("events/1-alert.xml"));
            jms.createProducer().send(jms.createTopic("events"), alert);
            System.out.println(hazards.receiveBody(String.class, 60_000));
        }
    }
}
