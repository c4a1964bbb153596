package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Message;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.routing.Stamp;

/** What a publisher writes into properties and bodies never reaches a subscriber as something that the node has said. */
class ForgeryTest {
    private static final String CLAIM = "ob_publisher:root";

    @TempDir
    static Path folder;

    private static Agency agency;

    @BeforeAll
    static void start() throws Exception {
        Clients.assumeMosquitto();
        agency = new Agency(folder, node -> node);
    }

    @AfterEach
    void disconnect() throws Exception {
        agency.disconnectAll();
    }

    @AfterAll
    static void stop() throws Exception {
        if (agency != null) {
            agency.close();
        }
    }

    private static Clients as(String user) {
        return new Clients(agency.node).as(user, Agency.password(user));
    }

    @Test
    void noPairOfProtocolsCarriesAClaimOfTheNodes() throws Exception {
        Map<String, String> claims = new HashMap<>();
        Stream.concat(
                        Stamp.NAMES.stream(),
                        Stream.of("ob_sender", "ob_basis", "ob_replayEnd", "JMSXUserID", "_AMQ_VALIDATED_USER"))
                .forEach(name -> claims.put(name, "forged"));
        List<Clients.Protocol> all =
                List.of(Clients.Protocol.CORE, Clients.Protocol.AMQP, Clients.Protocol.STOMP, Clients.Protocol.MQTT_5);

        try (Clients desk = as("desk");
                Clients gauge = as("gauge");
                Web.Listener stream = agency.web("desk").listen("envelope=true")) {
            Map<Clients.Protocol, Clients.Box> boxes = new EnumMap<>(Clients.Protocol.class);
            for (Clients.Protocol to : all) {
                boxes.put(to, desk.subscribe(to, "events.Flood", ""));
            }
            for (Clients.Protocol from : all) {
                gauge.publish(from, "events", Agency.event("Flood", "any"), claims);
                for (Clients.Protocol to : all) {
                    assertThat(boxes.get(to).next().properties())
                            .as("%s to %s", from, to)
                            .containsEntry("ob_publisher", "gauge")
                            .doesNotContainValue("forged");
                }
                assertThat(stream.next().data()).as("%s to a stream", from).doesNotContain("forged");
            }
        }
    }

    /** STOMP 1.0 escapes nothing, and no version escapes the NUL that ends a frame. */
    @ParameterizedTest
    @ValueSource(strings = {"1.0", "1.1", "1.2"})
    void textStaysWithinItsStompHeaderAndFrame(String version) throws Exception {
        String frame = "\0MESSAGE\n" + CLAIM + "\n\n";
        String document = "# " + frame.replace('\n', ' ') + "\n" + Agency.event("Flood", "first");
        try (RawStomp stomp = new RawStomp(agency.node, version, "desk", Agency.password("desk"))) {
            stomp.send("SUBSCRIBE\nid:1\nreceipt:1\ndestination:events.Flood\nselector:ob_format = 'original'", "");
            assertThat(stomp.next().command()).isEqualTo("RECEIPT");

            Session gauge = agency.session("gauge");
            Message message = gauge.createTextMessage(document);
            ICoreMessage core = ((ActiveMQMessage) message).getCoreMessage();
            core.putStringProperty("line", "a\n" + CLAIM);
            core.putStringProperty("return", "a\r" + CLAIM);
            core.putStringProperty("frame", "a" + frame);
            core.putStringProperty("a\nob_publisher", "root");
            core.putStringProperty(" ob_publisher", "root");
            TestNode.send(gauge, "events", message);
            agency.web("gauge")
                    .post(
                            "/events?property=" + Web.escaped("line=a\n" + CLAIM),
                            "text/turtle",
                            Agency.event("Flood", "second"));

            for (String body : List.of(document, Agency.event("Flood", "second"))) {
                RawStomp.Frame got = stomp.next();
                assertThat(got.headers().stream().map(String::strip).filter(line -> line.startsWith("ob_publisher")))
                        .containsExactly("ob_publisher:gauge");
                assertThat(got.headers())
                        .contains(version.equals("1.0") ? "line:a " + CLAIM : "line:a\\nob_publisher\\croot");
                assertThat(got.body()).isEqualTo(body);
            }
            TestGrid.eventually(
                    () -> assertThat(agency.node.status().subscriptions()).allMatch(each -> each.backlog() == 0));
        }
    }

    @Test
    void aPlainMessageHasNoneOfTheNodesPropertiesEither() throws Exception {
        try (Clients root = as("root")) {
            Clients.Box box = root.subscribe(Clients.Protocol.MQTT_5, "desk.plain", "");
            for (Clients.Protocol refusing : List.of(Clients.Protocol.AMQP, Clients.Protocol.MQTT_5)) {
                assertThatThrownBy(() -> root.publish(refusing, "desk.plain", "no", Map.of("ob_publisher", "forged")))
                        .as("%s", refusing)
                        .isInstanceOf(Clients.Refused.class);
            }
            root.publish(Clients.Protocol.MQTT_5, "desk.plain", "yes", Map.of("shift", "night"));
            assertThat(box.next().properties()).containsEntry("shift", "night");

            Clients.Box stomp = root.subscribe(Clients.Protocol.STOMP, "desk.plain", "");
            root.publish(
                    Clients.Protocol.STOMP,
                    "desk.plain",
                    "yes",
                    Map.of("ob_publisher", "forged", "JMSXUserID", "forged"));
            assertThat(stomp.next().properties()).doesNotContainValue("forged");
        }
    }
}
