package org.ontobus.benchmarks.watching;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.benchmarks.harness.CheckFailure;

/** The node as its clients see it, and the tally of what they have done. Safe for any thread. */
public final class Site {
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final ObjectMapper JSON = new ObjectMapper();

    public final URI broker;
    public final URI http;
    private final ActiveMQConnectionFactory factory;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, LongAdder> tally = new ConcurrentSkipListMap<>();

    public Site(URI broker, URI http) {
        this.broker = broker;
        this.http = http;
        factory = new ActiveMQConnectionFactory(
                broker + "?blockOnNonDurableSend=true&consumerWindowSize=65536&callTimeout=" + PATIENCE.toMillis());
    }

    /** A started connection, with this client id unless it is empty. */
    public Connection connect(String clientId) throws JMSException {
        Connection connection = factory.createConnection();
        if (!clientId.isEmpty()) {
            connection.setClientID(clientId);
        }
        connection.start();
        return connection;
    }

    public HttpResponse<String> send(String path, String body) throws IOException, InterruptedException {
        return ask(request(path).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    public JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        return JSON.readTree(good(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))));
    }

    public String page(String path) throws IOException, InterruptedException {
        return good(request(path));
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return JSON.readTree(page(path));
    }

    public void count(String what) {
        count(what, 1);
    }

    public void count(String what, int times) {
        tally.computeIfAbsent(what, unused -> new LongAdder()).add(times);
    }

    public Map<String, LongAdder> tally() {
        return tally;
    }

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new CheckFailure(otherwise);
        }
    }

    public static String next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE.toMillis());
        if (message == null) {
            throw new CheckFailure("a subscriber got nothing for " + PATIENCE.toSeconds() + " s");
        }
        return message.isBodyAssignableTo(String.class)
                ? message.getBody(String.class)
                : new String(message.getBody(byte[].class), UTF_8);
    }

    public HttpResponse<String> ask(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(http.resolve(path)).timeout(PATIENCE);
    }

    private String good(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = ask(request);
        check(
                answer.statusCode() / 100 == 2,
                answer.uri().getPath() + " answered " + answer.statusCode() + ": " + answer.body());
        return answer.body();
    }
}
