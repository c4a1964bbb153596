package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.JMSContext;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.broker.Node;
import org.ontobus.ontology.Schemas;

/**
 * A process with a node and a stock JMS client of it. It prints each reading that the client gets. For each line of its
 * input, the client publishes the closure of that road, once somebody has a durable subscription to closures. For an empty
 * line, it says when that subscriber has taken all.
 */
final class Office {
    private Office() {}

    public static void main(String[] arguments) throws Exception {
        String closure = Files.readString(Path.of("../samples/flood/events/2-closure.xml"));
        try (Node node = Node.builder(Path.of(arguments[0]))
                        .schemas(Schemas.read(List.of(Path.of("../samples/flood/schemas"))))
                        .port(0)
                        .httpPort(0)
                        .start();
                ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(node.url());
                JMSContext subscriber = factory.createContext();
                JMSContext publisher = factory.createContext()) {
            subscriber
                    .createConsumer(subscriber.createTopic("events.Reading"), "severity = 'Severe'")
                    .setMessageListener(message -> {
                        try {
                            System.out.println(
                                    message.getStringProperty("ob_publisher") + " " + message.getBody(String.class));
                        } catch (jakarta.jms.JMSException e) {
                            throw new IllegalStateException(e);
                        }
                    });
            System.err.println("ready " + node.url());
            BufferedReader roads = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String road = roads.readLine(); road != null; road = roads.readLine()) {
                boolean asked = road.isEmpty();
                while (node.status().subscriptions().stream()
                        .noneMatch(each -> each.durable()
                                && each.type().endsWith("RoadClosure")
                                && (!asked || each.backlog() == 0))) {
                    Thread.sleep(50);
                }
                if (asked) {
                    System.err.println("all taken");
                    continue;
                }
                publisher.createProducer().send(publisher.createTopic("events"), closure.replace("Ford Lane", road));
                System.err.println("published " + road);
            }
        }
    }
}
