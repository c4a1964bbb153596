package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.logging.Logging;
import org.ontobus.manet.Delivery;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.manet.Selection;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Shared;

/** The lives of events between one real node, its gateway and UDP peers. Each test has a channel or a type of its own. */
class GatewayLivesTest {
    private static final Duration PERIOD = Duration.ofMillis(300);
    private static final long PATIENCE_MS = 60_000;
    private static final String NEVER = "2099-01-01T00:00:00Z";

    @TempDir
    static Path data;

    private static Node node;
    private static ActiveMQConnectionFactory factory;
    private static Connection connection;
    private static Session session;
    private static Gateway gateway;

    @BeforeAll
    static void start() throws Exception {
        Logging.toStandardError();
        Schemas hazards =
                Schemas.read(List.of(Shared.path("data/cap/schema/CAP-v1.2.xsd"), Path.of("../schemas/hazard")));
        SchemaFile notices = new SchemaFile("notice.ttl", """
                @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> .
                ex:Notice rdfs:subClassOf ob:BaseEvent . ex:level rdfs:domain ex:Notice ; rdfs:range <http://www.w3.org/2001/XMLSchema#int> .""");
        node = Node.builder(data.resolve("node"))
                .name("a")
                .port(0)
                .httpPort(0)
                .schemas(new Schemas(Stream.concat(hazards.files().stream(), Stream.of(notices))
                        .toList()))
                .start();
        factory = new ActiveMQConnectionFactory(node.url());
        connection = factory.createConnection();
        connection.start();
        session = connection.createSession();
        gateway = gateway(0);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : Arrays.asList(gateway, connection, factory, node)) {
            if (part != null) {
                part.close();
            }
        }
    }

    @Test
    void aLatePeerGetsTheWarningInForceAndFollowsItToTheAllClear() throws Exception {
        publish("events", rain("1412"), rain("1457"));
        Selection severe = Selection.of("Hazard").where("severity = 'Severe'");
        try (Peer peer = peer().start()) {
            BlockingQueue<Delivery> plain = subscribe(peer, severe);
            BlockingQueue<Delivery> late =
                    subscribe(peer, severe.startingActive().following().droppingExpired());
            BlockingQueue<Delivery> alerts =
                    subscribe(peer, Selection.of("alert").startingActive());

            assertThat(next(late))
                    .matches(Delivery::isReplayed)
                    .extracting(Delivery::text, STRING)
                    .contains("202404221445001", "Severe");
            assertThat(next(alerts).text()).contains("202404221445001");
            Run command = Run.of(
                    "subscribe",
                    "Hazard",
                    "--url",
                    node.url(),
                    "--selector",
                    "severity = 'Moderate'",
                    "--start",
                    "active",
                    "--follow",
                    "--expired",
                    "drop",
                    "--count",
                    1);
            assertThat(command.out()).contains("202404221445001", "Moderate");

            publish("events", rain("1712"));
            assertThat(next(late))
                    .matches(update -> !update.isReplayed())
                    .extracting(Delivery::text, STRING)
                    .contains("\"Updated\"", "Moderate");
            publish("events", rain("2113").replaceAll("(?s)<info>.*</info>", ""));
            Delivery clear = next(late);
            assertThat(clear.event().type().name())
                    .as("a Cancel with no info gives no hazard")
                    .isEqualTo("alert");
            assertThat(clear.life().isCancellation()).isTrue();
            assertThat(plain).isEmpty();
        }
    }

    @Test
    void aMeshPublishersCancellationEndsItsWarningOnTheGridThoughNobodyListens() throws Exception {
        try (Peer peer = peer().name("ranger").start()) {
            try (MessageConsumer first =
                    session.createConsumer(session.createTopic("events.Notice.park"), "level = 9")) {
                for (String name : List.of("fire", "flood")) {
                    peer.publish(Publication.of(notice(name, 9, "expires", NEVER))
                            .channel("park")
                            .durable());
                    assertThat(first.receive(PATIENCE_MS).getStringProperty("ob_id"))
                            .isEqualTo("urn:n:" + name);
                }
            }
            eventually(() -> assertThat(gateway.status().gridInterests()).isZero());
            long up = count("gateway.up");
            peer.publish(
                    Publication.of(notice("out", 1, "cancels", "urn:n:fire")).channel("park"));
            eventually(() -> assertThat(count("gateway.up")).isEqualTo(up + 1));

            try (MessageConsumer late = session.createConsumer(
                    session.createTopic("events.Notice.park"),
                    "level = 9 AND ob_start = 'active' AND ob_follow = true")) {
                assertThat(late.receive(PATIENCE_MS).getStringProperty("ob_id")).isEqualTo("urn:n:flood");
                peer.publish(Publication.of(notice("falling", 1, "supersedes", "urn:n:flood"))
                        .channel("park"));
                assertThat(late.receive(PATIENCE_MS).getStringProperty("ob_id")).isEqualTo("urn:n:falling");
            }
        }
    }

    @Test
    void aPeerHearsAnOperatorCancelAWarningOfItsOwnMesh() throws Exception {
        try (Peer peer = peer().name("warden").start()) {
            BlockingQueue<Delivery> got = subscribe(
                    peer,
                    Selection.of("Notice").channel("dam").where("level = 9").following());
            eventually(() -> assertThat(node.status().subscriptions())
                    .anyMatch(each -> each.channel().equals("dam")));
            peer.publish(Publication.of(notice("breach", 9, "expires", NEVER)).channel("dam"));
            assertThat(next(got).id()).isEqualTo("urn:n:breach");

            ActiveEvents.Cancelled done = node.active().cancel(new ActiveEvents.Cancel("urn:n:breach", true));

            assertThat(next(got).id()).isEqualTo(done.cancellation());
        }
    }

    @Test
    void whatEndsInTheBacklogAtTheNodeTakesNoAirtime() throws Exception {
        Selection roads = Selection.of("Notice")
                .channel("roads")
                .where("level = 9")
                .startingActive()
                .following()
                .durable("d");
        publish("events.Notice.roads", notice("closed", 9, "expires", NEVER));
        try (Peer peer = peer().data(data.resolve("van")).start()) {
            BlockingQueue<Delivery> got = subscribe(peer, roads);
            assertThat(next(got).id()).isEqualTo("urn:n:closed");
            eventually(() -> assertThat(node.status().subscriptions())
                    .anyMatch(each -> each.durable() && each.channel().equals("roads")));

            int port = gateway.port();
            gateway.close();
            Instant soon = Instant.now().plusMillis(700);
            publish(
                    "events.Notice.roads",
                    notice("brief", 9, "expires", soon),
                    notice("longer", 9, "supersedes", "urn:n:closed"),
                    notice("longest", 9, "supersedes", "urn:n:longer"),
                    notice("open", 1, "cancels", "urn:n:longest"));
            eventually(() -> assertThat(Instant.now()).isAfter(soon));
            gateway = gateway(port);

            assertThat(next(got).id()).isEqualTo("urn:n:open");
            assertThat(gateway.status().counts())
                    .containsEntry("gateway.down", 1L)
                    .containsEntry("dropped.superseded", 2L)
                    .containsEntry("dropped.expired", 1L);
        }
    }

    @Test
    void thePeerCommandStartsActiveAndDropsWhatHasExpired() throws Exception {
        long replayed = count("gateway.replayed");
        publish("events.Notice.cli", notice("now", 9, "expires", NEVER));
        CompletableFuture<Run> run = CompletableFuture.supplyAsync(
                () -> Run.of(
                        "manet",
                        "peer",
                        "--port",
                        0,
                        "--neighbour",
                        "127.0.0.1:" + gateway.port(),
                        "--subscribe",
                        "Notice.cli",
                        "--start",
                        "active",
                        "--expired",
                        "drop",
                        "--count",
                        2),
                task -> new Thread(task).start());
        eventually(() -> assertThat(count("gateway.replayed")).isGreaterThan(replayed));
        publish(
                "events.Notice.cli",
                notice("past", 9, "expires", "2001-01-01T00:00:00Z"),
                notice("next", 9, "expires", NEVER));

        Run done = run.get(PATIENCE_MS, TimeUnit.MILLISECONDS);
        assertThat(done.out()).containsSubsequence("urn:n:now", "urn:n:next").doesNotContain("urn:n:past");
        assertThat(done.err()).contains("expired=1");
    }

    @Test
    void aQuerysRowsReachOnlyWhoNamesTheirTypeBeginningWithThoseThatAreStored() throws Exception {
        node.queries().add("high", "SELECT level FROM Notice WHERE level > 70");
        publish("events.Notice.rows", notice("q1", 71, "expires", NEVER));
        eventually(() -> assertThat(node.queries().results("high")).hasSize(1));
        try (Peer peer = peer().start()) {
            BlockingQueue<Delivery> others =
                    subscribe(peer, Selection.of("BaseEvent").channel("high"));
            BlockingQueue<Delivery> rows =
                    subscribe(peer, Selection.of("QueryResult").channel("high").startingActive());

            assertThat(next(rows))
                    .matches(Delivery::isReplayed)
                    .extracting(Delivery::text, STRING)
                    .containsPattern("level\\W+71");
            publish("events.Notice.rows", notice("q2", 72, "expires", NEVER));
            assertThat(next(rows).text()).containsPattern("level\\W+72");
            assertThat(others).isEmpty();
        }
    }

    private static Gateway gateway(int port) {
        return Gateway.builder(Client.forGateway(node.url(), null), data.resolve("gateway"))
                .queryPeriod(PERIOD)
                .port(port)
                .start();
    }

    private static Peer.Builder peer() {
        return Peer.builder().port(0).neighbour("127.0.0.1", gateway.port()).queryPeriod(PERIOD);
    }

    private static long count(String name) {
        return gateway.status().counts().getOrDefault(name, 0L);
    }

    /** A real message of 22 April 2024, in a year that is yet to come. */
    private static String rain(String time) throws IOException {
        return Files.readString(Shared.path("data/cap/events/tw-fifows-extremely-rain-20240422" + time + ".xml"))
                .replace("2024-04", "2098-04");
    }

    private static String notice(String name, int level, String part, Object value) {
        return "{\"@type\":\"Notice\",\"@id\":\"urn:n:%s\",\"level\":%d,\"%s\":\"%s\"}"
                .formatted(name, level, part, value);
    }

    private static void publish(String topic, String... documents) throws JMSException {
        try (MessageProducer producer = session.createProducer(session.createTopic(topic))) {
            for (String document : documents) {
                producer.send(session.createTextMessage(document));
            }
        }
    }

    private static BlockingQueue<Delivery> subscribe(Peer peer, Selection selection) {
        BlockingQueue<Delivery> got = new LinkedBlockingQueue<>();
        peer.subscribe(selection, got::add);
        return got;
    }

    private static Delivery next(BlockingQueue<Delivery> queue) throws InterruptedException {
        return Objects.requireNonNull(queue.poll(PATIENCE_MS, TimeUnit.MILLISECONDS), "no event came");
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofMillis(PATIENCE_MS))
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .untilAsserted(check);
    }
}
