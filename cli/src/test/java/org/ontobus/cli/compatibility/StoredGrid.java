package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.ontobus.cli.compatibility.Release.note;
import static org.ontobus.cli.compatibility.Release.reading;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.eclipse.paho.mqttv5.client.MqttCallback;
import org.eclipse.paho.mqttv5.client.MqttClient;
import org.ontobus.broker.Node;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.manet.gateway.Gateway;

/**
 * Two nodes and a gateway, stopped in the middle of their work. {@link #make} stores them, and {@link #assertWhole} has them go
 * on. The node {@code hill} stopped first, so {@code river} keeps events for it, and the gateway last, so it keeps one too.
 */
final class StoredGrid {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String HERMES = "<h:hermes xmlns:h='http://www.cl.cam.ac.uk/~ey204'>%s</h:hermes>";
    private static final String CLOSURE = """
            {"@type": "Closure", "@id": "urn:example:closure:1", "text": "Ford Lane", "expires": "2026-01-02T00:00:00Z"}""";

    /** Enough to be paged. */
    private static final List<String> REPORTS = IntStream.rangeClosed(1, 12)
            .mapToObj(n -> note("Report", n + "~".repeat(10_000)))
            .toList();

    private final Release release;
    private final Surroundings around;

    StoredGrid(Release release, Surroundings around) {
        this.release = release;
        this.around = around;
    }

    void make(Path scratch) throws Exception {
        Node river = river(scratch.resolve("river"))
                .schemas(release.given("river.ttl"))
                .start();
        try (river;
                ActiveMQConnectionFactory uplink = uplink(river)) {
            try (Node hill = hill(scratch.resolve("hill"), river);
                    Client client = new Client(hill, "shepherd")) {
                await().atMost(PATIENCE)
                        .ignoreExceptions()
                        .untilAsserted(() -> client.subscribe("away").close());
            }
            try (Client client = new Client(river, "dispatcher")) {
                subscribe(river, client);
                publish(river, client);
            }
            try (Gateway gateway = gateway(uplink, scratch.resolve("gateway"))) {
                await().atMost(PATIENCE).until(() -> gateway.status().gridInterests() > 0);
                river.close();
                await().atMost(PATIENCE).until(() -> gateway.status().trouble() != null);
                sight(gateway);
            }
        }
        for (String node : List.of("river", "hill")) {
            Release.run(
                    "backup", "--data", scratch.resolve(node), release.folder().resolve(node + ".zip"));
        }
        StoredMesh.keep(scratch.resolve("gateway"), release.folder().resolve("gateway"));
    }

    /** The folders of the other node and of the gateway are unpacked beside that of {@code river}. */
    void assertWhole(Path data) throws Exception {
        Path users = Files.writeString(
                data.resolveSibling("users.txt"),
                Files.readString(release.given("users.txt")) + "role later subscribe=Status,-Sighting\n");
        try (Node river = river(data).users(users).start();
                Client client = new Client(river, "dispatcher")) {
            assertAll(
                    () -> assertSettings(river),
                    () -> assertBacklogs(client),
                    () -> assertWebhook(river),
                    () -> assertRetained(river),
                    () -> assertLives(client),
                    () -> assertRulesAndQueriesGoOn(river, client),
                    () -> assertLink(river, data.getParent()),
                    () -> assertGateway(river, client, data.getParent()));
        }
    }

    private void assertLink(Node river, Path scratch) throws IOException, JMSException {
        try (Node hill = hill(around.adopt(release.unpack("hill", scratch)), river);
                Client shepherd = new Client(hill, "shepherd")) {
            assertThat(levels(shepherd.take("away", 3))).containsExactly(5, 6, 7);
        }
    }

    private void assertGateway(Node river, Client client, Path scratch) throws IOException, JMSException {
        try (ActiveMQConnectionFactory uplink = uplink(river);
                Gateway gateway = gateway(uplink, release.unpack("gateway", scratch))) {
            assertThat(client.take("sightings", 1).get(0)).contains("an otter");
        }
    }

    Node.Builder river(Path data) {
        return release.node("river", data).allowWebhooksTo(around.hookAddress());
    }

    private Node hill(Path data, Node river) {
        return release.node("hill", data)
                .peer(URI.create(river.url()).getAuthority())
                .start();
    }

    private static ActiveMQConnectionFactory uplink(Node node) {
        return new ActiveMQConnectionFactory(node.url() + "?consumerWindowSize=0");
    }

    private static Gateway gateway(ActiveMQConnectionFactory uplink, Path data) {
        return Gateway.builder(uplink, data)
                .port(0)
                .login(Release.USER, Release.PASSWORD)
                .start();
    }

    private void subscribe(Node river, Client client) throws IOException {
        // Nobody gets it, but its types are remembered.
        client.publish("@prefix : <urn:example:river#> . [] a :Status, :Sighting .");
        release.manage(river, "schema", "add", release.given("bridge.xsd"), "--owner", Release.USER);
        release.manage(river, "rule", "add", release.given("rules"), release.given("total.epl"), "--on", "river");
        release.manage(
                river,
                "silence",
                "add",
                "--rule",
                "flood",
                "--until",
                "2026-01-02T00:00:00Z",
                "--author",
                Release.USER,
                "gauge = 'Cedar'");
        release.manage(river, "query", "table", "add", "towns", release.given("towns.csv"));
        release.manage(
                river,
                "query",
                "add",
                "sums",
                "SELECT town, SUM(level) AS metres FROM Reading JOIN towns USING (gauge) GROUP BY town");
        release.manage(
                river,
                "webhook",
                "add",
                "pager",
                "http://" + around.hookAddress() + "/in",
                "Reading",
                "--selector",
                "gauge = 'Birch'",
                "--secret-file",
                release.given("webhook.secret"));
        release.manage(river, "webhook", "pause", "pager");
        Stream.of("high", "birch", "paged", "follower", "sightings", "rising", "total", "floods")
                .forEach(name -> client.subscribe(name).close());
        release.manage(
                river, "subscription", "limit", "dispatcher.high", "--events", "77", "--when-full", "drop-oldest");
        client.jms
                .createProducer()
                .setJMSReplyTo(client.jms.createQueue("readings"))
                .send(
                        client.jms.createTopic("events"),
                        HERMES.formatted("<subscription><subscribe typename='Reading'/></subscription>"));
        client.publish(HERMES.formatted("<advertisement><advertise typename='Report'/></advertisement>"));
    }

    private void publish(Node river, Client client) throws Exception {
        Object[] recording = {
            "subscribe",
            "Reading",
            "--url",
            river.url(),
            "--user",
            Release.USER,
            "--password-file",
            release.given("password"),
            "--format",
            "original",
            "--count",
            3,
            "--record",
            release.folder().resolve("recording.jsonl")
        };
        int before = river.status().subscriptionCount();
        CompletableFuture<String> recorded = CompletableFuture.supplyAsync(() -> Release.run(recording));
        await().atMost(PATIENCE).until(() -> river.status().subscriptionCount() > before);
        client.publish(reading("Alder", 5, 0), reading("Alder", 6, 10), reading("Birch", 1, 20), CLOSURE);
        recorded.join();

        REPORTS.forEach(client::publish);
        assertThatThrownBy(() -> client.publish("<Bridge xmlns='urn:example:bridge' span='wide'/>"))
                .hasMessageContaining("bad-value");
        MqttClient mqtt = Client.mqtt(river);
        mqtt.publish("events/Status", note("Status", "pumping").getBytes(UTF_8), 1, true);
        mqtt.disconnect();
        mqtt.close();
        assertThat(client.take("floods", 1).get(0)).contains("firing");
        await().atMost(PATIENCE)
                .until(() -> release.manage(river, "query", "results", "sums").contains("Weir"));
    }

    private void sight(Gateway gateway) {
        try (Peer peer = Peer.builder()
                .name("ranger")
                .schemas(release.given("river.ttl"))
                .port(0)
                .neighbour("127.0.0.1", gateway.port())
                .start()) {
            peer.publish(Publication.of(note("Sighting", "an otter")).durable());
            await().atMost(PATIENCE).until(() -> gateway.status().waiting().events() == 1);
        }
    }

    private void assertSettings(Node river) throws IOException {
        assertThat(release.manage(river, "schema", "list"))
                .contains("urn:example:river#Reading", "urn:example:bridge#Bridge", "revision 3");
        assertThat(release.manage(river, "silence", "list")).contains("gauge = 'Cedar'");
        assertThat(Release.get(river, "/subscriptions?name=high")).contains(":77", "drop-oldest");
        assertThat(Release.get(river, "/status")).contains("an event has been both Status and Sighting");
        assertThat(Release.get(river, "/advertisements")).contains(Release.USER, "Report");
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(river.url());
                JMSContext watcher = factory.createContext("watcher", Release.PASSWORD)) {
            watcher.createConsumer(watcher.createTopic("events.Reading")).close();
            assertThatThrownBy(() -> watcher.createConsumer(watcher.createTopic("events.Note")))
                    .hasMessageContaining("forbidden");
        }
    }

    private static void assertBacklogs(Client client) throws JMSException {
        assertThat(levels(client.take("high", 2))).containsExactly(5, 6);
        assertThat(client.take("birch", 1).get(0)).contains(":gauge \"Birch\"");
        assertThat(client.take("paged", REPORTS.size()).equals(REPORTS))
                .as("the reports, in order")
                .isTrue();
        assertThat(client.takeQueue("ontobus.rejected", 1).get(0)).contains("wide");
    }

    private void assertWebhook(Node river) throws Exception {
        assertThat(release.manage(river, "webhook", "list")).contains("paused");
        release.manage(river, "webhook", "resume", "pager");
        Surroundings.Call call = around.calls.poll(1, TimeUnit.MINUTES);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Release.HOOK_SECRET.getBytes(UTF_8), "HmacSHA256"));

        assertThat(levels(List.of(call.signed()))).containsExactly(1);
        assertThat(call.signature())
                .isEqualTo("v1,"
                        + Base64.getEncoder()
                                .encodeToString(mac.doFinal(call.signed().getBytes(UTF_8))));
    }

    private static void assertRetained(Node river) throws Exception {
        CompletableFuture<String> retained = new CompletableFuture<>();
        MqttClient mqtt = Client.mqtt(river);
        try {
            mqtt.setCallback((MqttCallback) Proxy.newProxyInstance(
                    StoredGrid.class.getClassLoader(),
                    new Class<?>[] {MqttCallback.class},
                    (proxy, method, arguments) ->
                            method.getName().equals("messageArrived") && retained.complete(arguments[1].toString())));
            mqtt.subscribe("events/Status", 0);
            assertThat(retained.get(1, TimeUnit.MINUTES)).contains("pumping");
        } finally {
            mqtt.disconnect();
            mqtt.close();
        }
    }

    /** The cancellation goes to the follower although it does not match. */
    private static void assertLives(Client client) throws JMSException {
        assertThat(client.take("newcomer", 1).get(0)).contains("Ford Lane");
        client.publish("""
                {"@type": "Closure", "text": "open again", "cancels": "urn:example:closure:1"}""");
        assertThat(client.take("follower", 2))
                .satisfiesExactly(
                        first -> assertThat(first).contains("Ford Lane"),
                        second -> assertThat(second).contains("open again"));
    }

    /** Each result needs the readings that came before the stop. */
    private void assertRulesAndQueriesGoOn(Node river, Client client) throws JMSException {
        client.publish(reading("Alder", 7, 30), reading("Birch", 2, 40));

        assertThat(client.take("rising", 1).get(0)).contains("\"lowest\":5", "\"highest\":7");
        assertThat(client.take("total", 1).get(0)).contains("\"metres\":19");
        assertThat(client.take("floods", 1).get(0)).contains("\"revision\":2", "\"count\":2");
        assertThat(client.takeQueue("readings", 5)).allMatch(body -> body.contains("hermes"));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(release.manage(river, "query", "results", "sums")
                                .lines())
                        .map(row -> row.replaceAll("\\W|town|metres", ""))
                        .containsExactly("Oxbow5", "Oxbow11", "Weir1", "Oxbow18", "Weir3"));
    }

    private static List<Integer> levels(List<String> events) {
        return events.stream()
                .map(event -> Integer.valueOf(event.replaceFirst("(?s).*\"level\":(\\d+).*", "$1")))
                .toList();
    }
}
