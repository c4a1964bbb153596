package org.ontobus.cli.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.time.Duration;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQInterruptedException;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSConstants;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.tls.Handshake;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** One connection to a node. Every failure is a {@link RefusedException} with the reason. Used by one thread. */
public final class Client implements AutoCloseable {
    public static final String DEFAULT_URL = "tcp://127.0.0.1:61616";

    /** A node's refusal is problems as they print, one to a line. */
    private static final Pattern PROBLEM = Pattern.compile("(?:line (\\d{1,9}): )?(.*) \\[([a-z-]+)](?:, code:\\w+)?");

    private static final Pattern SERVER = Pattern.compile("tcp://(\\[[\\w:.%]+]|[\\w.-]+):[1-9]\\d{0,4}");
    private static final int GLANCE_MS = 2_000;
    private static final long UPLINK_CHECK_MS = 10_000;

    private final String url;
    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session session;
    private final MessageProducer producer;
    private boolean failed;

    /** A stream of events. */
    public interface Subscription {
        /** Waits for the next event. */
        Received next();
    }

    /** An event, which is delivered again unless it is acknowledged. */
    public final class Received {
        private final Message message;
        private final byte[] body;

        private Received(Message message) throws JMSException {
            this.message = message;
            this.body = message instanceof TextMessage text
                    ? text.getText().getBytes(UTF_8)
                    : Objects.requireNonNullElse(message.getBody(byte[].class), new byte[0]);
        }

        public byte[] body() {
            return body;
        }

        public boolean isText() {
            return message instanceof TextMessage;
        }

        /** Where it was published. */
        public String topic() {
            return call(() -> message.getJMSDestination() instanceof Topic topic ? topic.getTopicName() : "events");
        }

        /** Those that are texts, numbers or booleans, with the headers under the names that selectors use. */
        public Map<String, Object> properties() {
            return call(() -> {
                Map<String, @Nullable Object> all = new HashMap<>();
                for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
                    String name = names.nextElement().toString();
                    all.put(name, message.getObjectProperty(name));
                }
                all.remove("JMSXDeliveryCount");
                all.put("JMSMessageID", message.getJMSMessageID());
                all.put("JMSCorrelationID", message.getJMSCorrelationID());
                all.put("JMSType", message.getJMSType());
                all.put("JMSTimestamp", message.getJMSTimestamp());
                all.put("JMSPriority", message.getJMSPriority());
                all.put(
                        "JMSDeliveryMode",
                        message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT ? "PERSISTENT" : "NON_PERSISTENT");
                Map<String, Object> plain = new HashMap<>();
                all.forEach((name, value) -> {
                    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
                        plain.put(name, value);
                    }
                });
                return plain;
            });
        }

        public void acknowledge() {
            call(() -> {
                message.acknowledge();
                return message;
            });
        }
    }

    /** A subscription whose events are acknowledged one by one, in any order. */
    public interface Poll {
        /** Null if none comes in time. */
        @Nullable
        Received next(Duration wait);
    }

    private interface Call<T> {
        T run() throws JMSException;
    }

    private Client(String url, ActiveMQConnectionFactory factory, @Nullable String clientId) throws JMSException {
        this.url = shown(url);
        this.factory = factory;
        this.connection = factory.createConnection();
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        this.session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        this.producer = session.createProducer(null);
        connection.start();
    }

    /** Over TLS. The trust becomes this process's, since that is what Artemis' client uses for a node's backup. */
    public static Client connect(String url, @Nullable String clientId, SSLContext trust, Login login) {
        return connect(secured(url, trust), clientId, login);
    }

    /** Connections that fetch no message ahead, and notice within seconds that the uplink has gone silent. */
    public static ConnectionFactory forGateway(String url, @Nullable SSLContext trust) {
        String full = trust == null ? url : secured(url, trust);
        try {

            ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(full);
            factory.setConsumerWindowSize(0);
            if (!full.contains("connectionTTL") && !full.contains("clientFailureCheckPeriod")) {
                factory.setClientFailureCheckPeriod(UPLINK_CHECK_MS);
                factory.setConnectionTTL(3 * UPLINK_CHECK_MS);
            }
            return factory;
        } catch (RuntimeException e) {
            throw new RefusedException(Code.BAD_CONFIGURATION, "no client can be made of the URL " + shown(url));
        }
    }

    private static String secured(String url, SSLContext trust) {
        SSLContext.setDefault(trust);
        return url + (url.contains("?") ? "&" : "?") + "sslEnabled=true&useDefaultSslContext=true";
    }

    public static Client connect(String url, @Nullable String clientId) {
        return connect(url, clientId, Login.NONE);
    }

    public static Client connect(String url, @Nullable String clientId, Login login) {
        ActiveMQConnectionFactory factory = null;
        AtomicBoolean over = new AtomicBoolean();
        try {
            factory = new ActiveMQConnectionFactory(url);
            factory.setBlockOnAcknowledge(true);
            if (!login.isNone()) {
                factory.setUser(login.name()).setPassword(login.password());
            }
            ServerLocator locator = factory.getServerLocator();
            // Spoken to plainly, a TLS port says nothing, and Artemis would wait half a minute.
            CompletableFuture.delayedExecutor(GLANCE_MS, TimeUnit.MILLISECONDS).execute(() -> {
                if (!over.get() && !isSecure(url) && handshake(url).isTls()) {
                    locator.close();
                }
            });
            return new Client(url, factory, clientId);
        } catch (JMSException | RuntimeException e) {
            if (factory != null) {
                factory.close();
            }
            if (e instanceof JMSSecurityException) {
                throw login.refusal(shown(url));
            }
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    e instanceof InvalidClientIDException
                            ? "another client is already using this durable name or client id"
                            : silence(url));
        } finally {
            over.set(true);
        }
    }

    /** Artemis says the same of a port that is closed, and of one with which TLS went wrong. */
    private static String silence(String url) {
        Handshake handshake = handshake(url);
        boolean secure = isSecure(url);
        if (handshake.isTls() && !secure) {
            return "the node at " + shown(url)
                    + " takes only TLS; give --tls-truststore, or add ?sslEnabled=true to the URL";
        } else if (handshake.outcome() == Handshake.Outcome.UNTRUSTED) {
            return "the certificate of the node at " + shown(url) + " is not accepted: " + handshake.reason();
        } else if (handshake.outcome() == Handshake.Outcome.NO_TLS && secure) {
            return "the node at " + shown(url) + " does not answer over TLS";
        }
        return "no node answers at " + shown(url) + "; start one with 'ontobus serve', or give its --url";
    }

    private static Handshake handshake(String url) {
        Matcher server = SERVER.matcher(url);
        return server.lookingAt() ? Handshake.with(Endpoint.parse(server.group()), null, GLANCE_MS) : Handshake.NONE;
    }

    private static boolean isSecure(String url) {
        return url.contains("sslEnabled=true");
    }

    /** Its parameters may hold passwords. */
    private static String shown(String url) {
        return url.replaceFirst("\\?.*", "");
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
        MessageConsumer consumer = consumer(session, topic, selector, durableName);
        return () ->
                call(() -> new Received(Optional.ofNullable(consumer.receive()).orElseThrow(this::lost)));
    }

    public Poll poll(String topic, String selector, @Nullable String durableName) {
        Session own = call(() -> connection.createSession(ActiveMQJMSConstants.INDIVIDUAL_ACKNOWLEDGE));
        MessageConsumer consumer = consumer(own, topic, selector, durableName);
        return wait -> call(() -> {
                    Message message = consumer.receive(wait.toMillis());
                    return Optional.ofNullable(message == null ? null : new Received(message));
                })
                .orElse(null);
    }

    public boolean hasSubscription(String durableName) {
        return call(() -> query(durableName).isExists());
    }

    /** Whether the connection has let a call down, as opposed to the node's refusing it. */
    public boolean hasFailed() {
        return failed;
    }

    /** Ends a durable subscription, if there is one of this name. */
    public void unsubscribe(String durableName) {
        call(() -> {
            if (query(durableName).isExists()) {
                session.unsubscribe(durableName);
            }
            return durableName;
        });
    }

    private MessageConsumer consumer(Session session, String topic, String selector, @Nullable String durableName) {
        return call(() -> {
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
        ClientSession.QueueQuery existing = query(durableName);
        return existing.isExists()
                && !(topic.equals(existing.getAddress().toString())
                        && selector.equals(Objects.toString(existing.getFilterString(), "")));
    }

    private ClientSession.QueueQuery query(String durableName) throws JMSException {
        try {
            return ((ActiveMQSession) session)
                    .getCoreSession()
                    .queueQuery(ActiveMQDestination.createQueueNameForSubscription(
                            true, connection.getClientID(), durableName));
        } catch (ActiveMQException e) {
            throw new JMSException(e.getMessage());
        }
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
            } else if (e.getCause() instanceof ActiveMQInterruptedException) {
                throw new RefusedException(Code.UNAVAILABLE, "the wait for the node at " + url + " was interrupted");
            }
            failed = true;
            throw new RefusedException(Code.UNAVAILABLE, "the node at " + url + " failed: " + e.getMessage());
        }
    }

    private RefusedException lost() {
        failed = true;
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
