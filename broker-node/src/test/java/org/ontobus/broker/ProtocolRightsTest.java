package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.password;

import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each user publishes and subscribes to each type, with a real client of each protocol. */
class ProtocolRightsTest {
    private static final List<String> TYPES = List.of("Flood", "Plot", "Payroll");

    /** What a user may publish, and what it may read. */
    private record Row(String user, List<String> publishes, List<String> reads) {}

    private static final List<Row> TABLE = List.of(
            new Row("root", TYPES, TYPES),
            new Row("gauge", List.of("Flood"), List.of()),
            new Row("desk", List.of(), List.of("Flood")),
            new Row("clerk", List.of("Payroll"), List.of("Payroll")));

    @TempDir
    static Path folder;

    private static Agency agency;
    private static Receiver receiver;

    @BeforeAll
    static void start() throws Exception {
        Clients.assumeMosquitto();
        receiver = new Receiver();
        agency = new Agency(folder, node -> node.allowWebhooksTo("127.0.0.1:" + receiver.port()));
    }

    @AfterAll
    static void stop() throws Exception {
        if (agency != null) {
            agency.close();
            receiver.close();
        }
    }

    private static Clients as(String user) {
        return new Clients(agency.node).as(user, password(user));
    }

    private static void refused(ThrowingCallable deed) {
        assertThatThrownBy(deed).isInstanceOf(Clients.Refused.class);
    }

    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void onlyTheAllowedTypesArePublished(Clients.Protocol protocol) throws Exception {
        List<String> allowed = new ArrayList<>();
        MessageConsumer all = agency.subscribe("root", "events", "");
        for (Row row : TABLE) {
            try (Clients clients = as(row.user)) {
                for (String type : TYPES) {
                    String event = event(type, "any");
                    if (row.publishes.contains(type)) {
                        clients.publish(
                                protocol,
                                "events",
                                event,
                                Map.of("ob_publisher", "someone", "ob_sender", "root", "ob_topic", "events"));
                        allowed.add(row.user + " " + type);
                    } else {
                        refused(() -> clients.publish(
                                protocol, "events", event, Map.of("ob_sender", "root", "ob_topic", "events")));
                    }
                }
            }
        }
        agency.publish("root", "events", event("Item", "end"));

        for (String expected :
                Stream.concat(allowed.stream(), Stream.of("root Item")).toList()) {
            Message got = TestNode.next(all);
            assertThat(got.getStringProperty("ob_publisher") + " " + got.getStringProperty("ob_type"))
                    .isEqualTo(expected);
        }
        agency.disconnectAll();
    }

    /** Artemis takes only small frames from a connection until it knows of a login. */
    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void aUserPublishesLongEvents(Clients.Protocol protocol) throws Exception {
        MessageConsumer all = agency.subscribe("root", "events", "");
        try (Clients clients = as("gauge")) {
            for (int padding : List.of(20_000, 120_000)) {
                clients.publish(protocol, "events", event("Flood", "long") + " ".repeat(padding), Map.of());

                assertThat(TestNode.next(all).getStringProperty("ob_publisher")).isEqualTo("gauge");
            }
        }
        agency.disconnectAll();
    }

    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void onlyTheAllowedTypesAreRead(Clients.Protocol protocol) throws Exception {
        for (Row row : TABLE) {
            try (Clients clients = as(row.user)) {
                for (String type :
                        TYPES.stream().filter(each -> !row.reads.contains(each)).toList()) {
                    refused(() -> clients.subscribe(protocol, "events." + type, ""));
                }
                if (row.reads.isEmpty()) {
                    refused(() -> clients.subscribe(protocol, "events.#", ""));
                    continue;
                }
                Clients.Box wide = clients.subscribe(protocol, "events.#", "");
                Clients.Box narrow = clients.subscribe(protocol, "events." + row.reads.get(0), "");
                for (int round = 0; round < 2; round++) {
                    agency.publish(
                            "root",
                            "events",
                            TYPES.stream().map(type -> event(type, type)).toArray(String[]::new));
                    for (String type : row.reads) {
                        assertThat(wide.next().body()).contains("urn:e:" + type);
                    }
                    assertThat(narrow.next().body()).contains("urn:e:" + row.reads.get(0));
                }
            }
        }
    }

    static List<Row> rows() {
        return TABLE;
    }

    @ParameterizedTest
    @MethodSource("rows")
    void postsStreamsAndWebhooksGoByTheSameTable(Row row) throws Exception {
        Web web = agency.web(row.user);
        String hook = "{'name':'table','url':'" + receiver.url() + "','type':'%s'}";
        for (String type : TYPES) {
            assertThat(web.post("/events", "text/turtle", event(type, "any")).statusCode())
                    .as("posting a %s", type)
                    .isEqualTo(row.publishes.contains(type) ? 202 : 403);
            if (!row.reads.contains(type)) {
                assertThat(web.get("/events?type=" + type).statusCode()).isEqualTo(403);
                assertThat(web.call("/webhooks", hook.formatted(type)).statusCode())
                        .isEqualTo(403);
            }
        }
        assertThat(web.call("/webhooks", hook.formatted("Item")).statusCode())
                .isEqualTo(row.reads.isEmpty() ? 403 : 200);
        if (row.reads.isEmpty()) {
            return;
        }
        try (Web.Listener stream = web.listen("channel=%23")) {
            for (int round = 0; round < 2; round++) {
                agency.publish(
                        "root",
                        "events",
                        TYPES.stream().map(type -> event(type, type)).toArray(String[]::new));
                for (String type : row.reads) {
                    assertThat(List.of(stream.next().data(), receiver.next().body()))
                            .allMatch(got -> got.contains("urn:e:" + type));
                }
            }
        } finally {
            web.call("/webhooks/remove", "{'name':'table'}");
        }
    }

    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void onlyAnAdministratorAddsTypesAndOnlyAGatewayPassesForOne(Clients.Protocol protocol) throws Exception {
        String name = "Kind" + protocol.name().replace("_", "");
        String type = HermesTest.types(HermesTest.disc("").replace("Disc", name));
        try (Clients clerk = as("clerk");
                Clients root = as("root")) {
            refused(() -> clerk.publish(protocol, "events", type));
            assertThat(agency.node.ontology().types())
                    .noneMatch(each -> each.name().equals(name));
            root.publish(protocol, "events", type);
            assertThat(agency.node.ontology().types())
                    .anyMatch(each -> each.name().equals(name));

            refused(() -> clerk.subscribe(protocol, "events.Item", "", "ontobus-gateway/valley/" + name));
        }
    }

    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void strangersAndTheNodesOwnAddressesAreRefused(Clients.Protocol protocol) throws Exception {
        try (Clients nameless = new Clients(agency.node);
                Clients mistaken = new Clients(agency.node).as("root", "wrong");
                Clients clerk = as("clerk")) {
            refused(() -> nameless.publish(protocol, "events", event("Flood", "any")));
            refused(() -> nameless.subscribe(protocol, "events", ""));
            refused(() -> mistaken.subscribe(protocol, "events", ""));
            for (String address : List.of("#", "activemq.notifications", "ontobus.interests", "desk.in")) {
                refused(() -> clerk.subscribe(protocol, address, ""));
            }
            refused(() -> clerk.publish(protocol, "desk.in", "hello"));
            refused(() -> clerk.publish(protocol, "queries.any", event("Payroll", "any")));
        }
    }

    @ParameterizedTest
    @EnumSource(Clients.Protocol.class)
    void anotherUserNeitherTakesNorEndsADurableSubscription(Clients.Protocol protocol) throws Exception {
        String name = "office" + protocol.name().replace("_", "");
        try (Clients clerk = as("clerk")) {
            clerk.subscribe(protocol, "events.Item", "", name);
        }

        agency.publish("root", "events", event("Payroll", name));
        try (Clients desk = as("desk")) {
            refused(() -> desk.subscribe(protocol, "events.Item", "", name));
            refused(() -> desk.subscribe(protocol, "events.Flood", "", name));
        }
        try (Clients clerk = as("clerk")) {
            assertThat(clerk.subscribe(protocol, "events.Item", "", name).next().body())
                    .contains(name);
        }
    }

    @Test
    void aRetainedEventIsSortedAndIsClearedOnlyByWhoMayPublishIt() throws Exception {
        Clients.Protocol mqtt = Clients.Protocol.MQTT_5;
        try (Clients root = as("root");
                Clients clerk = as("clerk");
                Clients desk = as("desk")) {
            root.mosquittoPublish(mqtt, "events.Item.a", event("Plot", SECRET).getBytes(UTF_8), List.of("-r"));
            root.mosquittoPublish(mqtt, "events.Item.b", event("Flood", "kept").getBytes(UTF_8), List.of("-r"));
            refused(() -> clerk.mosquittoPublish(mqtt, "events.Item.b", new byte[0], List.of("-r")));

            assertThat(desk.subscribe(mqtt, "events.#", "").next().body()).contains("kept");
            for (String topic : List.of("events.Item.a", "events.Item.b")) {
                root.mosquittoPublish(mqtt, topic, new byte[0], List.of("-r"));
            }
        }
    }
}
