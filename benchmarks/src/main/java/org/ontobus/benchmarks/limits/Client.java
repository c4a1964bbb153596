package org.ontobus.benchmarks.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.watching.Site;

/** Asks things of a node, and gives each answer as text, whether it is a refusal or not. Used by one thread, but for HTTP. */
final class Client implements AutoCloseable {
    static final String TAKEN = "taken";

    private static final ObjectMapper JSON = new ObjectMapper();

    final Site site;
    final Session session;
    private final Connection connection;
    private final MessageProducer producer;

    Client(Site site) throws JMSException {
        this.site = site;
        connection = site.connect("");
        session = connection.createSession();
        producer = session.createProducer(null);
    }

    static String note(String content) {
        return "<Note xmlns='urn:example:limits'>" + content + "</Note>";
    }

    String publish(String document) throws JMSException {
        return send("events", session.createTextMessage(document));
    }

    String publishBytes(String document) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(document.getBytes(UTF_8));
        return send("events", message);
    }

    String send(String topic, Message message) {
        try {
            producer.send(session.createTopic(topic), message);
            return TAKEN;
        } catch (JMSException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** Publishes so many persistent events, some hundreds to a transaction. */
    void flood(int count, IntFunction<String> documents) throws JMSException {
        try (Session batches = connection.createSession(Session.SESSION_TRANSACTED)) {
            MessageProducer sender = batches.createProducer(batches.createTopic("events"));
            for (int i = 0; i < count; i++) {
                sender.send(batches.createTextMessage(documents.apply(i)));
                if (i % 200 == 199) {
                    batches.commit();
                }
            }
            batches.commit();
        }
    }

    /** The subscription lasts as long as this client. */
    MessageConsumer consumer(String type, String selector) throws JMSException {
        return session.createConsumer(session.createTopic("events." + type), selector);
    }

    String subscribe(String selector) {
        try {
            consumer("Note", selector);
            return TAKEN;
        } catch (JMSException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** The status, and the reason or else the body. */
    String post(String path, String body) throws IOException, InterruptedException {
        return ask(site.request(path).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    String post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        return ask(site.request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    String ask(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = site.ask(request);
        return answer.statusCode() + " "
                + (answer.statusCode() < 400
                        ? answer.body()
                        : JSON.readTree(answer.body()).path("detail").asText());
    }

    String addRule(String file, String text) throws IOException, InterruptedException {
        return post("/rules", Map.of("files", List.of(Map.of("path", file, "text", text))));
    }

    /** Asks for a page until it has this. */
    JsonNode await(String path, Predicate<JsonNode> wanted) throws IOException, InterruptedException {
        JsonNode page = site.get(path);
        for (; !wanted.test(page); page = site.get(path)) {
            Thread.sleep(100);
        }
        return page;
    }

    /** Throws a {@link CheckFailure} unless an ordinary event goes through. */
    void ping() throws JMSException {
        try (MessageConsumer consumer = consumer("Ping", "")) {
            String answer = publish("{\"@type\":\"Ping\"}");
            Site.check(
                    answer.equals(TAKEN) && Site.next(consumer).contains("Ping"),
                    "the next event was refused: " + answer);
        }
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
