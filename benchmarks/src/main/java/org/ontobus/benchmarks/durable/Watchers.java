package org.ontobus.benchmarks.durable;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.benchmarks.harness.CheckFailure;

/** A stock JMS client with numbered durable subscriptions, each to the high readings of a gauge of its own. */
final class Watchers implements AutoCloseable {
    private static final String TOPIC = "events.Reading";
    private static final long PATIENCE_MS = 60_000;

    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session session;
    private final Topic topic;

    Watchers(String url) throws JMSException {
        factory = new ActiveMQConnectionFactory(url);
        connection = factory.createConnection();
        connection.setClientID("watchers");
        connection.start();
        session = connection.createSession();
        topic = session.createTopic(TOPIC);
    }

    /** Makes these subscriptions, one after the other, and leaves each without a consumer. Returns how many a second. */
    double subscribe(int from, int to) throws JMSException {
        long start = System.nanoTime();
        for (int number = from; number < to; number++) {
            consumer(number).close();
        }
        return (to - from) * 1e9 / (System.nanoTime() - start);
    }

    void unsubscribe(int from, int to) throws JMSException {
        for (int number = from; number < to; number++) {
            session.unsubscribe(name(number));
        }
    }

    /** Publishes for each of these gauges a reading that its subscription wants, and one that it does not. */
    void publish(List<Integer> numbers, String round) throws JMSException {
        try (MessageProducer producer = session.createProducer(topic)) {
            for (int number : numbers) {
                for (int level : List.of(threshold(number), threshold(number) + 1)) {
                    Message message =
                            session.createTextMessage("{\"gauge\":\"gauge-%s\",\"level\":%s}".formatted(number, level));
                    message.setStringProperty("label", label(round, number, level));
                    producer.send(message);
                }
            }
        }
    }

    /** Fails unless the subscription holds its own high reading of each of these rounds, and nothing else. */
    void check(int number, List<String> rounds) throws JMSException {
        List<String> wanted = rounds.stream()
                .map(round -> label(round, number, threshold(number) + 1))
                .toList();
        List<String> got = new ArrayList<>();
        try (MessageConsumer consumer = consumer(number)) {
            while (true) {
                Message message = got.size() < wanted.size() ? consumer.receive(PATIENCE_MS) : consumer.receiveNoWait();
                if (message == null) {
                    break;
                }
                got.add(message.getStringProperty("label"));
            }
        }
        if (!got.equals(wanted)) {
            throw new CheckFailure(name(number) + " should hold " + wanted + ", but holds " + got);
        }
    }

    @Override
    public void close() throws JMSException {
        try (factory) {
            connection.close();
        }
    }

    private MessageConsumer consumer(int number) throws JMSException {
        String selector = number % 2 == 0
                ? "gauge = 'gauge-%s' AND level > %s"
                : "XPATH '/Reading[gauge = \"gauge-%s\" and level > %s]'";
        return session.createDurableConsumer(topic, name(number), selector.formatted(number, threshold(number)), false);
    }

    private static int threshold(int number) {
        return number % 997;
    }

    private static String name(int number) {
        return "watcher-" + number;
    }

    private static String label(String round, int number, int level) {
        return round + " " + number + " " + level;
    }
}
