package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.Warnings.DROP;
import static org.ontobus.broker.Warnings.FOLLOW;
import static org.ontobus.broker.Warnings.START;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Shared;

/** Taiwan's warning of 22 April 2024 for Hualien: Moderate, Severe, Moderate again, and then a Minor Cancel with other geocodes. */
class RainWarningTest {
    private static final String SEVERE_HERE = "XPATH '/*[severity = \"Severe\" and area/geocode/code = \"1001502\"]'";
    private static final String HAZARD = "events.Hazard";

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);

    @Test
    void eachKindOfSubscriberGetsItsPartOfTheChain(@TempDir Path data) throws Exception {
        Schemas schemas =
                Schemas.read(List.of(Shared.path("data/cap/schema/CAP-v1.2.xsd"), Path.of("../schemas/hazard")));
        try (TestNode bus = new TestNode(Node.builder(data).schemas(schemas).clock(now::get))) {
            Topic hazards = bus.session.createTopic(HAZARD);
            MessageConsumer plain = bus.subscribe(HAZARD, SEVERE_HERE);
            MessageConsumer follower = bus.subscribe(HAZARD, SEVERE_HERE + " AND " + FOLLOW);
            MessageConsumer ofAlerts =
                    bus.subscribe("events.alert", "XPATH '/alert[info/severity = \"Severe\"]' AND " + FOLLOW);
            bus.session.createDurableConsumer(hazards, "keeps", null, false).close();
            bus.session.createDurableConsumer(hazards, "drops", DROP, false).close();

            publish(bus, "1412");
            publish(bus, "1457");
            at("1458");
            MessageConsumer minuteLate = bus.subscribe(HAZARD, SEVERE_HERE + " AND " + START + " AND " + FOLLOW);
            MessageConsumer everyHazard = bus.subscribe(HAZARD, START);
            publish(bus, "1712");
            MessageConsumer afterTheWorst = bus.subscribe(HAZARD, SEVERE_HERE + " AND " + START + " AND " + FOLLOW);
            // The alert and its one hazard.
            assertThat(bus.node.active().list(ActiveEvents.Query.ALL).matching())
                    .isEqualTo(2);
            try (Connection mirror = bus.connect("", "mirror")) {
                publish(mirror.createSession(), "2113");
            }
            assertThat(bus.node.active().list(ActiveEvents.Query.ALL).matching())
                    .as("after another publisher's copy of the Cancel")
                    .isEqualTo(2);
            // A repeat for those whom it matches, and yet the one that counts. Only the first time.
            publish(bus, "2113");
            publish(bus, "2113");
            MessageConsumer afterTheEnd = bus.subscribe(HAZARD, START);
            assertThat(bus.node.active().list(ActiveEvents.Query.ALL).matching())
                    .isZero();
            TestGrid.eventually(() -> assertThat(bus.node.status().lifecycle())
                    .extracting(LifecycleStatus::starting, LifecycleStatus::backlog)
                    .containsExactly(0, 0L));

            assertThat(read(plain)).containsExactly("1457 Severe");
            assertThat(read(follower)).containsExactly("1457 Severe", "+1712 Moderate", "+2113 Minor, cancels");
            assertThat(read(ofAlerts)).containsExactly("1457 alert", "+1712 alert", "+2113 alert, cancels");
            assertThat(read(minuteLate)).containsExactly("*1457 Severe", "+1712 Moderate", "+2113 Minor, cancels");
            assertThat(read(everyHazard))
                    .containsExactly("*1457 Severe", "*1457 Moderate", "1712 Moderate", "2113 Minor, cancels");
            assertThat(read(afterTheWorst)).isEmpty();
            assertThat(read(afterTheEnd)).isEmpty();

            now.set(now.get().plus(Duration.ofDays(7)));
            assertThat(read(bus.session.createDurableConsumer(hazards, "keeps", null, false)))
                    .containsExactly(
                            "1412 Moderate", "1457 Severe", "1457 Moderate", "1712 Moderate", "2113 Minor, cancels");
            assertThat(read(bus.session.createDurableConsumer(hazards, "drops", DROP, false)))
                    .containsExactly("2113 Minor, cancels");
            TestGrid.eventually(
                    () -> assertThat(bus.node.status().lifecycle().expired()).isEqualTo(4));
        }
    }

    private void at(String time) {
        now.set(OffsetDateTime.parse("2024-04-22T" + time.substring(0, 2) + ":" + time.substring(2) + ":59+08:00")
                .toInstant());
    }

    private void publish(TestNode bus, String time) throws Exception {
        publish(bus.session, time);
    }

    private void publish(Session session, String time) throws Exception {
        at(time);
        Message message = TestNode.bytes(
                session,
                Files.readAllBytes(Shared.path("data/cap/events/tw-fifows-extremely-rain-20240422" + time + ".xml")));
        message.setStringProperty("file", time);
        TestNode.send(session, "events", message);
    }

    private static List<String> read(MessageConsumer consumer) throws Exception {
        List<String> lines = new ArrayList<>();
        for (Message message : TestNode.drain(consumer)) {
            lines.add(Warnings.markOf(message) + message.getStringProperty("file") + " "
                    + new ObjectMapper()
                            .readTree(message.getBody(String.class))
                            .path("severity")
                            .asText("alert")
                    + (message.propertyExists("ob_cancels") ? ", cancels" : ""));
        }
        return lines;
    }
}
