package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Gauges.reading;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Clients.Box;
import org.ontobus.broker.Clients.Got;
import org.ontobus.broker.Clients.Protocol;
import org.ontobus.broker.tls.TlsFiles;

/** Every protocol on a grid of two nodes, whose ports take only TLS. */
class GridProtocolsTest {
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b716920333%d-01";

    @TempDir
    static Path folder;

    private static Path store;
    private static Path certificate;
    private static final Map<String, Node.Builder> BUILDERS = new HashMap<>();
    private static final Map<String, Node> NODES = new HashMap<>();

    @BeforeAll
    static void start() throws Exception {
        Clients.assumeMosquitto();
        store = folder.resolve("node.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(
                List.of("-genkeypair -alias node -keyalg EC -dname CN=node -ext san=ip:127.0.0.1 -storepass secret"
                        .split(" ", -1)));
        command.addAll(List.of("-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        byte[] encoded = KeyStore.getInstance(store.toFile(), "secret".toCharArray())
                .getCertificate("node")
                .getEncoded();
        certificate = Files.writeString(
                folder.resolve("node.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                        + "\n-----END CERTIFICATE-----\n");
        SSLContext tls = new TlsFiles()
                .identity(store, null, "secret")
                .trusting(certificate, "")
                .context();

        int first = Ports.free();
        BUILDERS.put(
                "a", Gauges.node(folder.resolve("a"), Gauges.HIGH, Gauges.HIGHS).port(first));
        BUILDERS.put("b", Gauges.node(folder.resolve("b")).port(Ports.free()).peer("127.0.0.1:" + first));
        for (String name : List.of("a", "b")) {
            NODES.put(
                    name,
                    BUILDERS.get(name)
                            .name(name)
                            .registrar("a")
                            .httpPort(0)
                            .tls(tls)
                            .start());
        }
    }

    @AfterAll
    static void stop() {
        NODES.values().forEach(Node::close);
    }

    @Test
    void durableSubscriptionsAndRetainedEventsOutlastTheirNode() throws Exception {
        try (Clients far = clients("b")) {
            for (Protocol protocol : Protocol.values()) {
                far.subscribe(protocol, "events.Reading.away", selector(protocol), "away" + protocol)
                        .close();
            }
            far.mosquittoPublish(
                    Protocol.MQTT_3,
                    "events.Reading.kept",
                    reading(0, 3, "x".repeat(600_000)).getBytes(UTF_8),
                    List.of("-r"));
        }
        NODES.get("b").close();
        try (Clients near = clients("a")) {
            int level = 0;
            for (Protocol protocol : Protocol.values()) {
                near.publish(protocol, "events.Reading.away", reading(0, level++));
            }
        }
        NODES.put("b", BUILDERS.get("b").start());

        try (Clients far = clients("b")) {
            for (Protocol protocol : Protocol.values()) {
                Box box = far.subscribe(protocol, "events.Reading.away", selector(protocol), "away" + protocol);
                for (int level = protocol == Protocol.MQTT_3 ? 0 : 2; level < Protocol.values().length; level++) {
                    assertThat(box.next().body()).as(protocol.name()).contains("\"level\":" + level);
                }
            }
            assertThat(far.subscribe(Protocol.MQTT_5, "events.*.kept", "")
                            .next()
                            .body())
                    .hasSizeGreaterThan(600_000);
        }
    }

    @Test
    void aTraceGoesOnAcrossLinksAndThroughRules() throws Exception {
        try (Clients a = clients("a");
                Clients b = clients("b")) {
            Box readings = b.subscribe(Protocol.STOMP, "events.Reading.traced", "");
            Box highs = b.subscribe(Protocol.MQTT_5, "events.High", "");
            Box counts = a.subscribe(Protocol.AMQP, "events.Highs", "");

            for (int i = 0; i < 2; i++) {
                Map<String, String> context = Map.of("traceparent", TRACE.formatted(i), "tracestate", "weir=" + i);
                (i == 0 ? a : b).publish(Protocol.AMQP, "events.Reading.traced", reading(10 + i, 9), context);
                for (Box box : List.of(readings, highs, counts)) {
                    assertThat(box.next().properties()).containsAllEntriesOf(context);
                }
            }
            a.publish(Protocol.CORE, "events", reading(12, 9), Map.of("traceparent", "none"));
            assertThat(highs.next().properties()).doesNotContainKey("traceparent");
        }
    }

    @Test
    void aQueryGivesMqttThreeAContentFilter() throws Exception {
        NODES.get("a").queries().add("calm", "SELECT gauge, level FROM Reading WHERE level < 0");
        try (Clients a = clients("a");
                Clients b = clients("b")) {
            Box rows = b.subscribe(Protocol.MQTT_3, "queries.calm", "");
            a.publish(Protocol.MQTT_3, "events", reading(1, 1));
            a.publish(Protocol.MQTT_3, "events", reading(1, -1));

            Got row = rows.next();
            assertThat(List.of(row.topic(), row.body()))
                    .containsExactly("queries/calm", "{\"gauge\":\"g\",\"level\":-1}");
            assertThatThrownBy(() -> a.publish(Protocol.STOMP, "queries.calm", "{}"))
                    .hasMessageContaining("only the node sends");
        }
    }

    private static String selector(Protocol protocol) {
        return protocol == Protocol.MQTT_3 ? "" : "level >= 2";
    }

    private static Clients clients(String name) {
        return new Clients(NODES.get(name)).trusting(certificate, store);
    }
}
