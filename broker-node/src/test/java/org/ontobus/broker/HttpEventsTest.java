package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.status.Limit;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

class HttpEventsTest {
    private static final String XML = "application/xml";
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    private static final int MOST_BYTES = 600_000;

    @TempDir
    static Path data;

    private static TestNode test;
    private static Web web;
    private static volatile long freeDisk = Long.MAX_VALUE;

    @BeforeAll
    static void start() throws Exception {
        test = new TestNode(Node.builder(data)
                .schemas(TestNode.SHOP)
                .freeDisk(() -> freeDisk)
                .limits(new Limits(MOST_BYTES, 128, 32 << 10, 64)));
        web = new Web(test.node);
    }

    @AfterAll
    static void stop() throws Exception {
        test.close();
    }

    private static void publish(String channel, int id) throws Exception {
        assertThat(web.post("/events?channel=" + channel, XML, TestNode.order(id))
                        .statusCode())
                .isEqualTo(202);
    }

    private static String large(int id) {
        return Fixtures.order("id='" + id + "'", "<customer>" + "x".repeat(500_000) + "</customer>");
    }

    private static boolean exists(String queue) {
        return test.node.status().subscriptions().stream()
                .anyMatch(each -> each.name().equals(queue));
    }

    @Test
    void aPostedEventReachesJmsAsAPersistentMessage() throws Exception {
        try (MessageConsumer consumer = test.subscribe("events.Sale.eu.#", "site = 'ö 1'")) {
            HttpResponse<String> answer = web.post(
                    "/events?type=Business&channel=eu.de&property=" + Web.escaped("site=ö 1"),
                    "application/x-www-form-urlencoded",
                    TestNode.order(1),
                    "traceparent",
                    TRACE);

            assertThat(answer.statusCode()).isEqualTo(202);
            Message got = TestNode.next(consumer);
            assertThat(Web.json(answer).at("/events/0/id").asText()).isEqualTo(got.getStringProperty("ob_id"));
            assertThat(got.getStringProperty("traceparent")).isEqualTo(TRACE);
            assertThat(got.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        }
    }

    @Test
    void aCloudEventIsTheSameInBothModes() throws Exception {
        try (Web.Listener binary = web.listen("channel=binary");
                Web.Listener structured = web.listen("channel=structured")) {
            web.post(
                    "/events?channel=binary",
                    "application/json",
                    "{\"text\":\"é\"}",
                    "ce-specversion",
                    "1.0",
                    "ce-id",
                    "n+1",
                    "ce-source",
                    "/caf%C3%A9",
                    "ce-type",
                    "Notice",
                    "ce-time",
                    "2030-01-01T00:00:00Z");
            web.post("/events?channel=structured", "application/cloudevents+json", """
                    {"specversion":"1.0","id":"n+1","source":"/café","type":"Notice","time":"2030-01-01T00:00:00Z",
                     "datacontenttype":"application/json","data":{"text":"é"}}""");
            assertThat(binary.next().data())
                    .contains("/café", "n+1", "é")
                    .isEqualTo(structured.next().data());

            String[] attributes = {
                "ce-specversion", "1.0", "ce-id", "2", "ce-source", "/shop", "ce-type", "com.example.sold"
            };
            assertThat(web.post("/events?channel=binary", XML, TestNode.order(2), attributes)
                            .statusCode())
                    .isEqualTo(202);
            assertThat(binary.nextId()).isEqualTo(2);
            assertThat(web.post("/events?type=Notice", "application/json", "{},\"source\":\"/other\"", attributes)
                            .statusCode())
                    .isEqualTo(422);
            assertThat(web.post("/events", XML, TestNode.order(2), "ce-id", "2").body())
                    .contains("specversion is required");
        }
    }

    @Test
    void aWrongEventIsAProblemAndIsKept() throws Exception {
        try (MessageConsumer rejected = test.rejected()) {
            TestNode.drain(rejected);
            HttpResponse<String> answer =
                    web.post("/events", XML, "\n" + Fixtures.order("id='x'", "<customer>c</customer>"));

            assertThat(answer.statusCode()).isEqualTo(422);
            assertThat(answer.headers().firstValue("Content-Type")).hasValue("application/problem+json");
            assertThat(Web.json(answer).get("status").asInt()).isEqualTo(422);
            assertThat(Web.json(answer).at("/problems/0/code").asText()).isEqualTo("bad-value");
            assertThat(Web.json(answer).at("/problems/0/line").asInt()).isEqualTo(2);
            assertThat(TestNode.next(rejected).getStringProperty("ob_errorCode"))
                    .isEqualTo("bad-value");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type=Nothing",
                "type=Notice",
                "channel=a..b",
                "channel=a.*",
                "property=ob_publisher=x",
                "property=_AMQ_ROUTE_TO=1",
                "typ=Sale"
            })
    void wrongParametersAreRefused(String query) throws Exception {
        assertThat(web.post("/events?" + query, XML, TestNode.order(1)).statusCode())
                .isEqualTo(422);
    }

    @Test
    void whatIsTooLargeOrOfAnotherKindHasItsOwnStatus() throws Exception {
        assertThat(web.post("/events", XML, new byte[MOST_BYTES + 1]).body())
                .contains("\"status\":413", "max-event-bytes");
        assertThat(web.post("/events", XML, zipped(" ".repeat(MOST_BYTES + 1)), "Content-Encoding", "gzip")
                        .statusCode())
                .isEqualTo(413);
        assertThat(web.post("/events", XML, zipped(TestNode.order(1)), "Content-Encoding", "gzip")
                        .statusCode())
                .isEqualTo(202);
        assertThat(web.post("/events", "image/png", "x").statusCode()).isEqualTo(415);
    }

    private static byte[] zipped(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void aFullSubscriptionAsksThePublisherToComeBack() throws Exception {
        test.session
                .createDurableConsumer(test.session.createTopic("events.Sale.full"), "full")
                .close();
        test.node.subscriptions().limit(new Upkeep.Named("full", ""), new Limit(1, 0, Limit.WhenFull.REFUSE));
        publish("full", 1);

        HttpResponse<String> answer = web.post("/events?channel=full", XML, TestNode.order(2));
        assertThat(answer.statusCode()).isEqualTo(503);
        assertThat(answer.headers().firstValue("Retry-After")).isPresent();
        assertThat(answer.body()).contains("subscription-full");
        test.session.unsubscribe("full");
    }

    @Test
    void soDoesAFullDisk() throws Exception {
        test.session
                .createDurableConsumer(test.session.createTopic("events.Sale.disk"), "disk")
                .close();
        freeDisk = 0;
        try {
            TestGrid.eventually(() -> {
                HttpResponse<String> answer = web.post("/events?channel=disk", XML, TestNode.order(1));
                assertThat(answer.statusCode()).isEqualTo(507);
                assertThat(answer.headers().firstValue("Retry-After")).isPresent();
                assertThat(answer.body()).contains("disk-full");
            });
        } finally {
            freeDisk = Long.MAX_VALUE;
        }
        TestGrid.eventually(() -> publish("disk", 2));
        test.session.unsubscribe("disk");
    }

    @Test
    void aStreamFiltersAndFormatsAndEndsWithItsConnection() throws Exception {
        String queue;
        try (Web.Listener listener = web.listen("type=Sale&channel=f.*&format=original&filter="
                + Web.escaped("/Sale[customer!='']") + "&selector=" + Web.escaped("id = 2 OR id = 3"))) {
            String tricky = Fixtures.order("id='3'", "<customer>a\r\n\r\nevent: ended\rdata: x</customer>");
            test.publish("events.Sale.f.x", TestNode.order(1));
            test.publish("events.Sale.g", TestNode.order(2));
            test.publish("events.Sale.f.x", tricky);
            web.post("/events?channel=f.y", XML, large(2));

            Web.Frame first = listener.next();
            assertThat(first.name()).isEqualTo("message");
            assertThat(first.data()).isEqualTo(tricky.replaceAll("\r\n?", "\n"));
            assertThat(listener.next().data()).isEqualTo(large(2));
            queue = listener.queue;
            assertThat(exists(queue)).isTrue();
        }
        await().until(() -> !exists(queue));
    }

    @Test
    void anEnvelopeHasThePropertiesAndTheVeryBytes() throws Exception {
        byte[] latin = Fixtures.order("id='1'", "<customer>é</customer>").getBytes(StandardCharsets.ISO_8859_1);
        try (Web.Listener listener = web.listen("channel=env&envelope=true&format=original")) {
            web.post("/events?channel=env", XML + "; charset=ISO-8859-1", latin, "traceparent", TRACE);

            JsonNode got = listener.next().json();
            assertThat(got.get("bytes").binaryValue()).isEqualTo(latin);
            assertThat(got.get("body").asText()).contains("é");
            assertThat(got.at("/properties/traceparent").asText()).isEqualTo(TRACE);
            assertThat(got.get("type").asText()).isEqualTo("order");
        }
    }

    @Test
    void aStreamCanStartWithTheActiveEvents() throws Exception {
        web.post("/events?channel=lives", "text/turtle", """
                <urn:ex:1> a <%s> ; <urn:ontobus:core#id> "7" ;
                  <urn:ontobus:core#expires> "2999-01-01T00:00:00Z"^^<http://www.w3.org/2001/XMLSchema#dateTime> .""".formatted(
                        test.node.ontology().type("Notice").iri()));
        try (Web.Listener listener = web.listen(
                "channel=lives&format=jsonld&selector=" + Web.escaped("ob_start = 'active' AND ob_expired = 'drop'"))) {
            publish("lives", 8);
            assertThat(List.of(listener.nextId(), listener.nextId())).containsExactly(7, 8);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type=Nothing",
                "type=order&filter=/order[nothing=1]",
                "selector=a+%3D",
                "format=pdf",
                "keep=1h",
                "keep=x",
                "query=q&type=Sale"
            })
    void aWrongSubscriptionIsAProblem(String query) throws Exception {
        assertThat(web.get("/events?" + query.replace("[", "%5B").replace("]", "%5D"))
                        .statusCode())
                .isEqualTo(422);
    }

    @Test
    void aStreamCanHaveTheRowsOfAQuery() throws Exception {
        test.node.queries().add("who", "SELECT customer FROM order");
        try (Web.Listener listener = web.listen("query=who")) {
            publish("rows", 1);
            assertThat(listener.next().json().get("customer").asText()).isEqualTo("c");
        }
        test.node.queries().remove("who");
    }

    @Test
    void aKeptStreamGoesOnWhereItsClientLeftOff() throws Exception {
        String last;
        try (Web.Listener first = web.listen("channel=kept&keep=5m")) {
            publish("kept", 1);
            publish("kept", 2);
            last = first.next().id();
            assertThat(first.nextId()).isEqualTo(2);
        }
        publish("kept", 3);
        try (Web.Listener again = web.listen("channel=kept&keep=5m", "Last-Event-ID", last)) {
            assertThat(List.of(again.nextId(), again.nextId())).containsExactly(2, 3);

            test.node.subscriptions().remove(new Upkeep.Named(again.queue, ""));
            assertThat(again.next().name()).isEqualTo("ended");
            assertThat(again.next()).isNull();
        }
        try (Web.Listener late = web.listen("channel=kept", "Last-Event-ID", last)) {
            assertThat(late.next().name()).isEqualTo("gap");
        }
    }

    @Test
    void aClientThatDoesNotReadHoldsUpNobodyAndIsToldWhatItMissed() throws Exception {
        int count = 24;
        try (Web.Listener slow = web.listen("channel=slow")) {
            test.node
                    .subscriptions()
                    .limit(new Upkeep.Named(slow.queue, ""), new Limit(2, 0, Limit.WhenFull.DROP_OLDEST));
            for (int id = 1; id <= count; id++) {
                assertThat(web.post("/events?channel=slow", XML, large(id)).statusCode())
                        .isEqualTo(202);
            }
            int got = 0;
            int dropped = 0;
            while (got + dropped < count) {
                Web.Frame frame = slow.next();
                got += frame.name().equals("message") ? 1 : 0;
                dropped += frame.json().path("events").asInt();
            }
            assertThat(dropped).isPositive().isEqualTo(count - got);
        }
    }

    @Test
    void moreStreamsThanThreadsStarveNoRequest() throws Exception {
        List<Web.Listener> listeners = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            listeners.add(web.listen("channel=many"));
        }
        publish("many", 5);
        for (Web.Listener listener : listeners) {
            assertThat(listener.nextId()).isEqualTo(5);
            listener.close();
        }
    }

    @Test
    void aPageOfAnotherOriginCanNeitherPublishNorListen() throws Exception {
        assertThat(web.post("/events", "text/plain", TestNode.order(1), "Origin", "http://pages.example")
                        .statusCode())
                .isEqualTo(403);
        assertThat(web.get("/events", "Sec-Fetch-Site", "cross-site").statusCode())
                .isEqualTo(403);
    }
}
