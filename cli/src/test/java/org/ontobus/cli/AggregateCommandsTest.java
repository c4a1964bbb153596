package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.cli.jms.Client;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.ontology.Schemas;

/** A real node, a gateway and UDP peers, on loopback. */
class AggregateCommandsTest {
    private static final String PEAKS = "peaks: SELECT river, MAX(metres) AS peak FROM Reading GROUP BY river EVERY 1s";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path data;

    /** A gauge that has the same reading ten times a second, and sends none of them. */
    private static final class Gauge implements AutoCloseable {
        final Peer peer;
        final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

        Gauge(String metres, int... neighbours) {
            Peer.Builder builder = Peer.builder().port(0).schemas(Path.of(Run.SCHEMAS));
            IntStream.of(neighbours).forEach(port -> builder.neighbour("127.0.0.1", port));
            peer = builder.start();
            Publication reading = Publication.of(
                            "<Reading xmlns='urn:example:gauge' timestamp='2031-03-14T06:30:00Z'><stream>Alder</stream><state>Severe</state><metres>%s</metres></Reading>"
                                    .formatted(metres))
                    .aggregateOnly();
            var unused = timer.scheduleWithFixedDelay(() -> peer.publish(reading), 0, 100, TimeUnit.MILLISECONDS);
        }

        @Override
        public void close() {
            timer.shutdownNow();
            peer.close(Duration.ZERO);
        }
    }

    @Test
    void aGatewaysResultsReachSubscribersRulesAndPeers() throws Exception {
        RuleFile rule =
                new RuleFile("high.epl", "insert into High select result from Aggregate(measure = 'peak', result > 4)");
        try (Node node = Node.builder(data.resolve("node"))
                        .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                        .rules(List.of(rule))
                        .port(0)
                        .httpPort(0)
                        .start();
                ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(node.url());
                JMSContext jms = factory.createContext();
                Gateway gateway = Gateway.builder(Client.forGateway(node.url(), null), data.resolve("g"))
                        .port(0)
                        .aggregates(Queries.parse("", PEAKS))
                        .start();
                Gauge near = new Gauge("1.5", gateway.port());
                Gauge far = new Gauge("4.25", near.peer.port())) {
            JMSConsumer results =
                    jms.createConsumer(jms.createTopic("events.Aggregate"), "query = 'peaks' AND sources = 2");
            JMSConsumer alarms = jms.createConsumer(jms.createTopic("events.High"));
            BlockingQueue<String> onTheMesh = new LinkedBlockingQueue<>();
            far.peer.subscribe("Aggregate", "sources = 2", event -> onTheMesh.add(event.text()));

            assertThat(results.receiveBody(String.class, PATIENCE.toMillis()))
                    .contains("\"group\":\"river=Alder\"", "\"result\":4.25", "\"nodes\":3");
            assertThat(alarms.receiveBody(String.class, PATIENCE.toMillis())).contains("\"result\":4.25");
            assertThat(onTheMesh.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS)).contains("\"result\":4.25");
            assertThat(far.peer.counters()).doesNotContainKey("published.events");

            // With no schemas of its own, it obtains the gateway's.
            Run asked = Run.of(
                    "manet",
                    "peer",
                    "--port",
                    0,
                    "--neighbour",
                    "127.0.0.1:" + near.peer.port(),
                    "--aggregate",
                    PEAKS,
                    "--epochs",
                    2);
            assertThat(asked.status()).as(asked.err()).isZero();
            assertThat(asked.out().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("\"epoch\":1", "\"nodes\":4", "\"rows\":[{\"river\":\"Alder\",\"peak\":4.25}]");

            Run wrong = Run.of(
                    "manet",
                    "gateway",
                    "--url",
                    node.url(),
                    "--data",
                    data.resolve("h"),
                    "--port",
                    0,
                    "--aggregate",
                    PEAKS.replace("metres", "meters"));
            assertThat(wrong.status()).isEqualTo(1);
            assertThat(wrong.err()).contains("line 1, column 26", "allowed: metres");
        }
    }

    @Test
    void aPeerRefusesAWrongQueryAndOptionsThatDoNotGoTogether() {
        Run wrong = Run.of(
                "manet",
                "peer",
                "--port",
                0,
                "--schemas",
                Run.SCHEMAS,
                "--aggregate",
                PEAKS.replace("MAX(metres)", "SUM(river)"));

        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.err()).contains("line 1, column 26: SUM needs numbers");
        assertThat(Run.of("manet", "peer", "--port", 0, "--epochs", 1).status()).isEqualTo(2);
    }
}
