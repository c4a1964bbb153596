package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.ext.stomp.StompClient;
import io.vertx.ext.stomp.StompClientConnection;
import io.vertx.ext.stomp.StompClientOptions;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.qpid.jms.JmsConnectionFactory;

/** Real clients of every protocol, behind one face. Topics are written as in JMS. */
final class Clients implements AutoCloseable {
    enum Protocol {
        CORE,
        AMQP,
        STOMP,
        MQTT_5,
        MQTT_3;

        boolean isMqtt() {
            return this == MQTT_5 || this == MQTT_3;
        }
    }

    /** A node's refusal, with all that the client was told. */
    static final class Refused extends Exception {
        Refused(String told) {
            super(told);
        }
    }

    record Got(String topic, String body, Map<String, String> properties) {
        int id() throws IOException {
            return new ObjectMapper().readTree(body).get("id").asInt();
        }
    }

    /** What one subscription gets. */
    static final class Box implements AutoCloseable {
        final BlockingQueue<Got> got = new LinkedBlockingQueue<>();
        AutoCloseable client = () -> {};

        Got next() throws InterruptedException {
            Got next = got.poll(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
            assertThat(next).as("a message").isNotNull();
            return next;
        }

        List<Integer> ids(int count) throws Exception {
            List<Integer> ids = new ArrayList<>();
            while (ids.size() < count) {
                ids.add(next().id());
            }
            return ids;
        }

        /** Goes away, and leaves a durable subscription. */
        @Override
        public void close() throws Exception {
            client.close();
        }
    }

    private static final Pattern SUBSCRIBED = Pattern.compile("Subscribed \\(mid: \\d+\\): (\\d+)");
    private static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));

    private final int port;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private String user;
    private String password;
    private Path authority;
    private Path truststore;

    Clients(Node node) {
        port = URI.create(node.url()).getPort();
    }

    Clients as(String name, String secret) {
        user = name;
        password = secret;
        return this;
    }

    /** The same certificate twice. The store's password is {@code secret}. */
    Clients trusting(Path pem, Path store) {
        authority = pem;
        truststore = store;
        return this;
    }

    /** Skips a test without Debian's {@code mosquitto-clients}, unless {@code CI=true}. */
    static void assumeMosquitto() {
        boolean found = Stream.of(System.getenv("PATH").split(java.io.File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "mosquitto_sub")));
        assertThat(found || !"true".equals(System.getenv("CI")))
                .as("mosquitto-clients is installed")
                .isTrue();
        assumeTrue(found, "mosquitto-clients is not installed");
    }

    /** Returns once the node has stored it. */
    void publish(Protocol protocol, String topic, String body, Map<String, String> properties) throws Exception {
        if (protocol.isMqtt()) {
            List<String> options = new ArrayList<>();
            if (protocol == Protocol.MQTT_5) {
                properties.forEach(
                        (name, value) -> options.addAll(List.of("-D", "publish", "user-property", name, value)));
            }
            mosquittoPublish(protocol, topic, body.getBytes(UTF_8), options);
        } else if (protocol == Protocol.STOMP) {
            Map<String, String> headers = new HashMap<>(properties);
            headers.put("persistent", "true");
            try (Stomp stomp = new Stomp(null)) {
                stomp.await(stomp.connection.send(topic, headers, Buffer.buffer(body)));
            }
        } else {
            try (Connection connection = jms(protocol, "")) {
                Session session = connection.createSession();
                Message message = session.createTextMessage(body);
                for (Map.Entry<String, String> property : properties.entrySet()) {
                    message.setStringProperty(property.getKey(), property.getValue());
                }
                TestNode.send(session, topic, message);
            } catch (JMSException e) {
                throw new Refused(e.toString());
            }
        }
    }

    void publish(Protocol protocol, String topic, String body) throws Exception {
        publish(protocol, topic, body, Map.of());
    }

    void mosquittoPublish(Protocol protocol, String topic, byte[] body, List<String> options) throws Exception {
        List<String> all = new ArrayList<>(options);
        all.add(body.length == 0 ? "-n" : "-s");
        Process process = mosquitto("mosquitto_pub", protocol, topic, all);
        try (var in = process.getOutputStream()) {
            in.write(body);
        }
        String told = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0 || !told.isEmpty()) {
            throw new Refused(told);
        }
    }

    Box subscribe(Protocol protocol, String topic, String selector) throws Exception {
        return subscribe(protocol, topic, selector, null);
    }

    /** It is durable if it has a name. MQTT 3 takes no selector. */
    Box subscribe(Protocol protocol, String topic, String selector, String name) throws Exception {
        Box box = new Box();
        opened.push(box);
        switch (protocol) {
            case CORE, AMQP -> subscribeByJms(box, protocol, topic, selector, name);
            case STOMP -> subscribeByStomp(box, topic, selector, name);
            case MQTT_5, MQTT_3 -> subscribeByMqtt(box, protocol, topic, selector, name);
        }
        return box;
    }

    /** {@code options} are further ones of the URL, each with an ampersand before it. */
    Connection jms(Protocol protocol, String options) throws JMSException {
        ConnectionFactory factory;
        if (protocol == Protocol.AMQP) {
            String trust = "&transport.trustStoreLocation=" + truststore + "&transport.trustStorePassword=secret";
            factory = new JmsConnectionFactory((truststore == null ? "amqp" : "amqps") + "://127.0.0.1:" + port
                    + "?jms.validateSelector=false" + (truststore == null ? "" : trust) + options);
        } else {
            String trust = "&sslEnabled=true&trustStorePath=" + truststore + "&trustStorePassword=secret";
            ActiveMQConnectionFactory core = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port
                    + "?useTopologyForLoadBalancing=false" + (truststore == null ? "" : trust) + options);
            opened.push(core);
            factory = core;
        }
        Connection connection = factory.createConnection(user, password);
        opened.push(connection);
        return connection;
    }

    @Override
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    private void subscribeByJms(Box box, Protocol protocol, String topic, String selector, String name)
            throws Exception {
        try {
            Connection connection = jms(protocol, "");
            box.client = connection;
            if (name != null) {
                connection.setClientID(name);
            }
            Session session = connection.createSession();
            Topic from = session.createTopic(topic);
            MessageConsumer consumer = name == null
                    ? session.createConsumer(from, selector)
                    : session.createDurableConsumer(from, "kept", selector, false);
            consumer.setMessageListener(message -> box.got.add(got(message)));
            connection.start();
        } catch (JMSException e) {
            throw new Refused(e.toString());
        }
    }

    private static Got got(Message message) {
        try {
            Map<String, String> properties = new HashMap<>();
            for (Object name : Collections.list((java.util.Enumeration<?>) message.getPropertyNames())) {
                properties.put(name.toString(), String.valueOf(message.getObjectProperty(name.toString())));
            }
            String body = message instanceof TextMessage text
                    ? text.getText()
                    : new String(message.getBody(byte[].class), UTF_8);
            return new Got(((Topic) message.getJMSDestination()).getTopicName(), body, properties);
        } catch (JMSException | RuntimeException e) {
            return new Got("", e.toString(), Map.of());
        }
    }

    private void subscribeByStomp(Box box, String topic, String selector, String name) throws Exception {
        Stomp stomp = new Stomp(name);
        box.client = stomp;
        Map<String, String> headers = new HashMap<>();
        if (!selector.isEmpty()) {
            headers.put("selector", selector);
        }
        if (name != null) {
            headers.put("durable-subscription-name", "kept");
        }
        stomp.await(stomp.connection.subscribe(
                topic,
                headers,
                frame -> box.got.add(new Got(frame.getDestination(), frame.getBodyAsString(), frame.getHeaders()))));
    }

    private void subscribeByMqtt(Box box, Protocol protocol, String topic, String selector, String name)
            throws Exception {
        List<String> options = new ArrayList<>(List.of("-d", "-F", "%j"));
        if (!selector.isEmpty()) {
            options.addAll(List.of("-D", "subscribe", "user-property", "selector", selector));
        }
        if (name != null) {
            options.addAll(List.of("-c", "-i", name));
        }
        Process process = mosquitto("mosquitto_sub", protocol, topic, options);
        box.client = () -> {
            process.destroy();
            process.waitFor();
        };
        CompletableFuture<String> answer = new CompletableFuture<>();
        Thread reader = new Thread(() -> read(process, box, answer));
        reader.setDaemon(true);
        reader.start();
        String code = answer.get(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
        if (!code.equals("1")) {
            throw new Refused(code);
        }
    }

    private static void read(Process process, Box box, CompletableFuture<String> answer) {
        String last = "";
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                last = line;
                java.util.regex.Matcher subscribed = SUBSCRIBED.matcher(line);
                if (line.startsWith("{")) {
                    JsonNode message = new ObjectMapper().readTree(line);
                    Map<String, String> properties = new HashMap<>();
                    JsonNode pairs = message.at("/properties/user-properties");
                    for (JsonNode some : pairs.isArray() ? pairs : List.of(pairs)) {
                        some.properties()
                                .forEach(pair -> properties.put(
                                        pair.getKey(), pair.getValue().asText()));
                    }
                    properties.put("retain", message.get("retain").asText());
                    properties.put(
                            "content-type",
                            message.at("/properties/content-type").asText());
                    box.got.add(new Got(
                            message.get("topic").asText(),
                            message.get("payload").asText(),
                            properties));
                } else if (subscribed.matches()) {
                    answer.complete(subscribed.group(1));
                }
            }
        } catch (IOException ended) {
            last = ended.toString();
        }
        answer.complete(last);
    }

    private Process mosquitto(String program, Protocol protocol, String topic, List<String> options)
            throws IOException {
        assumeMosquitto();
        List<String> command = new ArrayList<>(
                List.of("stdbuf", "-oL", program, "-h", "127.0.0.1", "-p", Integer.toString(port), "-q", "1"));
        command.addAll(List.of(
                "-V",
                protocol == Protocol.MQTT_5 ? "5" : "311",
                "-t",
                topic.replace('.', '/').replace('*', '+')));
        if (user != null) {
            command.addAll(List.of("-u", user, "-P", password));
        }
        if (authority != null) {
            command.addAll(List.of("--cafile", authority.toString()));
        }
        command.addAll(options);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        opened.push(process::destroyForcibly);
        return process;
    }

    /** One STOMP connection. */
    final class Stomp implements AutoCloseable {
        final StompClientConnection connection;
        private final CompletableFuture<Object> error = new CompletableFuture<>();

        Stomp(String clientId) throws Exception {
            StompClientOptions options = new StompClientOptions()
                    .setHost("127.0.0.1")
                    .setPort(port)
                    .setLogin(user)
                    .setPasscode(password);
            options.setHeartbeat(new io.vertx.core.json.JsonObject().put("x", 0).put("y", 0));
            if (authority != null) {
                options.setSsl(true)
                        .setTrustOptions(new PemTrustOptions().addCertPath(authority.toString()))
                        .setHostnameVerificationAlgorithm("HTTPS");
            }
            StompClient client = StompClient.create(VERTX, options)
                    .writingFrameHandler(frame -> {
                        if (clientId != null && frame.getHeader("accept-version") != null) {
                            frame.addHeader("client-id", clientId);
                        }
                    })
                    .receivedFrameHandler(frame -> {
                        if (frame.getCommand() == io.vertx.ext.stomp.Command.ERROR) {
                            error.completeExceptionally(
                                    new Refused(frame.getHeader("message") + "\n" + frame.getBodyAsString()));
                        }
                    });
            opened.push(client::close);
            connection = (StompClientConnection) await(client.connect());
            opened.push(this);
        }

        Object await(io.vertx.core.Future<?> answer) throws Exception {
            try {
                return CompletableFuture.anyOf(error, answer.toCompletionStage().toCompletableFuture())
                        .get(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                throw new Refused(String.valueOf(e.getCause().getMessage()));
            }
        }

        @Override
        public void close() throws Exception {
            if (error.complete("closed")) {
                // Artemis may close before its receipt is out.
                connection
                        .disconnect()
                        .otherwiseEmpty()
                        .toCompletionStage()
                        .toCompletableFuture()
                        .get(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
            }
        }
    }
}
