package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

/** A real node on free ports, and stock JMS connections to it. */
final class TestNode implements AutoCloseable {
    static final long PATIENCE_MS = 20_000;
    static final Schemas SHOP = Fixtures.schemas(Fixtures.ORDER_XSD, """
            shop:order rdfs:subClassOf ex:Sale, ex:Paperwork . ex:Sale rdfs:subClassOf ex:Business .
            ex:Paperwork rdfs:subClassOf ex:Business . ex:Refund rdfs:subClassOf ex:Sale .
            ex:Notice a owl:Class ; owl:hasKey (ob:id) . ex:text rdfs:domain ex:Notice .""");

    final Node node;
    final Session session;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    TestNode(Node.Builder builder) throws JMSException {
        this(builder.port(0).httpPort(0).start());
    }

    TestNode(Node started) throws JMSException {
        node = started;
        opened.push(node);
        session = connect("", "tester").createSession();
    }

    Connection connect(String options, String clientId) throws JMSException {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(node.url() + options);
        opened.push(factory);
        Connection connection = factory.createConnection();
        opened.push(connection);
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        connection.start();
        return connection;
    }

    MessageConsumer subscribe(String topic, String selector) throws JMSException {
        return session.createConsumer(session.createTopic(topic), selector);
    }

    MessageConsumer rejected() throws JMSException {
        return session.createConsumer(session.createQueue("ontobus.rejected"));
    }

    void publish(String topic, String text) throws JMSException {
        send(session, topic, session.createTextMessage(text));
    }

    static void send(Session session, String topic, Message message) throws JMSException {
        try (MessageProducer producer = session.createProducer(session.createTopic(topic))) {
            producer.send(message);
        }
    }

    static BytesMessage bytes(Session session, byte[] body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }

    static String order(int id) {
        return Fixtures.order("id='" + id + "'", "<customer>c</customer>");
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE_MS);
        assertThat(message).as("a message").isNotNull();
        return message;
    }

    /** All that is queued, if that is less than the client's window: Artemis then flushes it before it answers "nothing". */
    static List<Message> drain(MessageConsumer consumer) throws JMSException {
        List<Message> messages = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            messages.add(message);
        }
        return messages;
    }

    static List<Integer> ids(MessageConsumer consumer) throws Exception {
        List<Integer> ids = new ArrayList<>();
        for (Message message : drain(consumer)) {
            ids.add(id(message));
        }
        return ids;
    }

    static int id(Message message) throws Exception {
        return new ObjectMapper()
                .readTree(message.getBody(String.class))
                .get("id")
                .asInt();
    }

    @Override
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
