package org.ontobus.cli.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** One connection to a node. Every failure is a {@link RefusedException} with the reason. Used by one thread. */
public final class Client implements AutoCloseable {
    public static final String DEFAULT_URL = "tcp://127.0.0.1:61616";

    /** A node's refusal is problems as they print, one to a line. */
    private static final Pattern PROBLEM = Pattern.compile("(?:line (\\d{1,9}): )?(.*) \\[([a-z-]+)](?:, code:\\w+)?");

    private final String url;
    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session session;
    private final MessageProducer producer;

    /** A stream of events. */
    public interface Subscription {
        /** Waits for the next event. */
        Received next();
    }

    /** An event, which is delivered again unless it is acknowledged. */
    public static final class Received {
        private final byte[] body;
        private final Runnable acknowledge;

        private Received(byte[] body, Runnable acknowledge) {
            this.body = body;
            this.acknowledge = acknowledge;
        }

        public byte[] body() {
            return body;
        }

        public void acknowledge() {
            acknowledge.run();
        }
    }

    private interface Call<T> {
        T run() throws JMSException;
    }

    private Client(String url, ActiveMQConnectionFactory factory, @Nullable String clientId) throws JMSException {
        this.url = url;
        this.factory = factory;
        this.connection = factory.createConnection();
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        this.session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        this.producer = session.createProducer(null);
        connection.start();
    }

    public static Client connect(String url, @Nullable String clientId) {
        ActiveMQConnectionFactory factory = null;
        try {
            factory = new ActiveMQConnectionFactory(url);
            factory.setBlockOnAcknowledge(true);
            return new Client(url, factory, clientId);
        } catch (JMSException | RuntimeException e) {
            if (factory != null) {
                factory.close();
            }
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    e instanceof InvalidClientIDException
                            ? "another subscriber is already using this durable name"
                            : "no node answers at " + url + "; start one with 'ontobus serve', or give its --url");
        }
    }

    /** Sends a document as it is, persistently, and returns once the node has stored it. */
    public void publish(String topic, byte[] document) {
        call(() -> {
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(document);
            producer.send(session.createTopic(topic), message);
            return message;
        });
    }

    public Subscription subscribe(String topic, String selector, @Nullable String durableName) {
        MessageConsumer consumer = call(() -> {
            Topic destination = session.createTopic(topic);
            if (durableName != null && wouldReplace(topic, selector, durableName)) {
                // JMS deletes the old subscription before it asks for the new one, so ask first whether that would be
                // had.
                session.createConsumer(destination, selector).close();
            }
            return durableName == null
                    ? session.createConsumer(destination, selector)
                    : session.createDurableConsumer(destination, durableName, selector, false);
        });
        return () -> call(() -> received(consumer.receive()));
    }

    @Override
    public void close() {
        try (factory) {
            connection.close();
        } catch (JMSException lost) {
            // All that was sent or acknowledged has been confirmed, so nothing hangs on a clean goodbye.
        }
    }

    private boolean wouldReplace(String topic, String selector, String durableName) throws JMSException {
        try {
            ClientSession.QueueQuery existing = ((ActiveMQSession) session)
                    .getCoreSession()
                    .queueQuery(ActiveMQDestination.createQueueNameForSubscription(
                            true, connection.getClientID(), durableName));
            return existing.isExists()
                    && !(topic.equals(existing.getAddress().toString())
                            && selector.equals(Objects.toString(existing.getFilterString(), "")));
        } catch (ActiveMQException e) {
            throw new JMSException(e.getMessage());
        }
    }

    private Received received(@Nullable Message message) throws JMSException {
        if (message == null) {
            throw lost();
        }
        byte[] body =
                message instanceof TextMessage text ? text.getText().getBytes(UTF_8) : message.getBody(byte[].class);
        return new Received(
                body,
                () -> call(() -> {
                    message.acknowledge();
                    return message;
                }));
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (JMSException e) {
            List<Problem> problems = String.valueOf(e.getMessage())
                    .lines()
                    .flatMap(Client::problem)
                    .toList();
            if (!problems.isEmpty()) {
                throw new RefusedException(problems);
            }
            throw new RefusedException(Code.UNAVAILABLE, "the node at " + url + " failed: " + e.getMessage());
        }
    }

    private RefusedException lost() {
        return new RefusedException(Code.UNAVAILABLE, "the connection to " + url + " was lost");
    }

    private static Stream<Problem> problem(String line) {
        Matcher parts = PROBLEM.matcher(line);
        return Stream.of(Code.values())
                .filter(code -> parts.matches() && code.toString().equals(parts.group(3)))
                .map(code -> Problem.of(code, parts.group(2))
                        .at(parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1))));
    }
}
