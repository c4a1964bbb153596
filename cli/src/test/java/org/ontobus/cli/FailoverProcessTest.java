package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.http.ApiJson;

/** A primary and a backup as processes of their own, to kill them. */
class FailoverProcessTest {
    private static final String READING = "<Reading xmlns='urn:example:gauge' id='%d' timestamp='%s'>"
            + "<stream>Alder</stream><state>Severe</state><metres>1</metres></Reading>";

    @TempDir
    Path folder;

    private Served served;

    @BeforeEach
    void prepare() {
        served = new Served(folder);
    }

    @AfterEach
    void endAll() throws InterruptedException {
        served.killAll();
    }

    @Test
    void aKilledPrimarysClientsSchemasAndRulesGoOnAtTheBackupAndBack() throws Exception {
        Path rule = Files.writeString(
                folder.resolve("count.epl"), "insert into Tally select count(*) as n from Reading#time(1 hour)");
        Process primary = served.start("--schemas", Run.SCHEMAS, "--rules", rule.toString());
        String url = served.said(primary, "ready").jms();
        Process backup = served.start("--backup");
        served.said(backup, "standby");

        try (ActiveMQConnectionFactory factory =
                        new ActiveMQConnectionFactory(url + "?ha=true&reconnectAttempts=-1&retryInterval=100");
                JMSContext context = factory.createContext(JMSContext.AUTO_ACKNOWLEDGE)) {
            JMSConsumer tallies = context.createSharedDurableConsumer(context.createTopic("events.Tally"), "tallies");
            send(context, 1);
            awaitTally(tallies, 1);

            primary.destroyForcibly().waitFor();
            served.said(backup, "ready");
            Process again = served.start();
            served.said(again, "standby");
            send(context, 2);
            awaitTally(tallies, 2);

            backup.destroy();
            assertThat(backup.waitFor()).isZero();
            served.said(again, "ready");
            Process standing = served.start("--backup");
            served.said(standing, "standby");
            send(context, 3);
            awaitTally(tallies, 3);

            standing.destroy();
            assertThat(standing.waitFor()).isZero();
            send(context, 4);
            awaitTally(tallies, 4);
        }
        assertThat(served.log()).as("dated lines of the log").noneMatch(line -> line.matches("\\d.*"));
    }

    private static void send(JMSContext context, int id) {
        context.createProducer().send(context.createTopic("events"), READING.formatted(id, Instant.now()));
    }

    /** The one before may come again, if the kill cut off its acknowledgement. */
    private static void awaitTally(JMSConsumer tallies, int count) throws IOException {
        int found = count - 1;
        while (found == count - 1) {
            String body = tallies.receiveBody(String.class, 60_000);
            assertThat(body).as("tally %d", count).isNotNull();
            found = ApiJson.MAPPER.readTree(body).get("n").asInt();
        }
        assertThat(found).isEqualTo(count);
    }
}
