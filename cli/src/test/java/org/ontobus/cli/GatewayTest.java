package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.access.Passwords;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.status.Limit;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.logging.Logging;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.udp.Runner;
import org.ontobus.manet.udp.UdpSettings;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.SchemaFile;

/** Real nodes, gateways, UDP peers and stock JMS clients, on loopback. */
class GatewayTest {
    private static final Path FLOOD = Path.of("../samples/flood/schemas");
    private static final Schemas GRID = new Schemas(
            Stream.concat(Schemas.read(List.of(FLOOD)).files().stream(), Stream.of(new SchemaFile("level.ttl", """
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
            @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> . @prefix sh: <http://www.w3.org/ns/shacl#> .
            ex:Level rdfs:subClassOf ob:BaseEvent . ex:cm rdfs:domain ex:Level ; rdfs:range xsd:double .
            [] a ob:Mapping ; ob:from <urn:example:gauge#Reading> ; ob:to ex:Level ; ex:cm "metres * 100" .
            [] a sh:NodeShape ; sh:targetClass <urn:example:gauge#Reading> ; sh:property [ sh:path <urn:example:gauge#metres> ; sh:maxInclusive 14 ] .
            <urn:example:depot#RoadClosure> ob:thin [ ob:property <urn:example:depot#road>, <urn:example:flood#river> ; ob:omit true ] .""")))
                    .toList());
    private static final Edition GAUGE =
            new Edition(Schemas.read(List.of(FLOOD.resolve("gauge.xsd"))).compile());
    private static final StationSettings QUICK =
            new StationSettings("", LinkSettings.DEFAULT, Protocol.ECCO, Duration.ofMillis(300), 10_000);
    private static final long PATIENCE_MS = 60_000;

    @TempDir
    Path data;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @BeforeAll
    static void quiet() {
        Logging.toStandardError();
    }

    @AfterEach
    void stop() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void eventsCrossBothWaysAndOnlyThoseThatAreWanted() throws Exception {
        Node node = open(node("a", 0)
                .rules(List.of(new RuleFile("deep.epl", "insert into Deep select metres from Reading(metres > 9)")))
                .start());
        Session session = session(node);
        MessageConsumer hazards = session.createConsumer(session.createTopic("events.Hazard"), "severity = 'Severe'");
        MessageConsumer levels = session.createConsumer(session.createTopic("events.Level"), "cm > 400");
        Gateway gateway = open(gateway(node, "g").start());
        Runner gauge = peer("gauge-7", GAUGE, gateway.port());
        Runner responder = peer("responder", new Edition(Schemas.NONE.compile()), gateway.port());
        BlockingQueue<Envelope> closures = subscribe(responder, "RoadClosure", "river = 'O''Neil'");
        BlockingQueue<Envelope> deep = subscribe(responder, "Deep", "");
        eventually(() -> assertThat(gateway.status().subscriptions()).isEqualTo(2));

        Instant expires = Instant.now().plusSeconds(3600);
        Event severe = reading("Severe", 9.5);
        gauge.execute(station -> station.publish(
                new Envelope(
                        severe,
                        "eu.de",
                        "gauge-7",
                        Map.of("site", "weir", "_AMQ_SCHED_DELIVERY", Long.MAX_VALUE),
                        7,
                        expires,
                        false),
                GAUGE));

        Message hazard = next(hazards);
        assertThat(hazard.getBody(String.class)).contains("\"river\":\"Alder\"");
        for (var property : Map.of(
                        "ob_id",
                        severe.id(),
                        "ob_publisher",
                        "gauge-7",
                        "ob_channel",
                        "eu.de",
                        "ob_mesh",
                        "valley",
                        "ob_time",
                        severe.start().toEpochMilli(),
                        "site",
                        "weir")
                .entrySet()) {
            assertThat(hazard.getObjectProperty(property.getKey()))
                    .as(property.getKey())
                    .isEqualTo(property.getValue());
        }
        assertThat(hazard.getJMSPriority()).isEqualTo(7);
        assertThat(hazard.getJMSExpiration())
                .isBetween(expires.toEpochMilli() - 1000, expires.toEpochMilli() + PATIENCE_MS);
        assertThat(next(levels).getStringProperty("ob_sourceType")).isEqualTo("urn:example:gauge#Reading");
        assertThat(next(deep).properties()).containsEntry("ob_rule", "deep");

        MessageConsumer twin = session.createConsumer(session.createTopic("events.RoadClosure"), "river = 'O''Neil'");
        MessageProducer producer = session.createProducer(session.createTopic("events"));
        producer.send(session.createTextMessage(closure("Alder")));
        producer.send(session.createTextMessage(closure("O'Neil")));
        String id = next(twin).getStringProperty("ob_id");
        Envelope thin = next(closures);
        assertThat(thin.event().id()).isEqualTo(id);
        assertThat(Format.JSONLD.write(thin.event()))
                .as("abridged, but for what the filter needs")
                .contains("O'Neil")
                .doesNotContain("Ford Lane");
        assertThat(gateway.status().counts()).containsEntry("gateway.down", 2L);
        Run fetch = Run.of(
                "manet",
                "peer",
                "--port",
                0,
                "--neighbour",
                "127.0.0.1:" + gateway.port(),
                "--fetch",
                id,
                "--fetch",
                "urn:no:such");
        assertThat(fetch.out()).contains(id, "Ford Lane");
        assertThat(fetch.err()).contains("no gateway in reach keeps this event", "urn:no:such");
        assertThat(fetch.status()).isEqualTo(1);

        long up = gateway.status().counts().get("gateway.up");
        assertThat(drain(hazards)).as("the closures").hasSize(2);
        Event last = reading("Severe", 1);
        publish(responder, closure("Birch").replace("Severe", "Minor"));
        publish(gauge, last);
        assertThat(next(hazards).getStringProperty("ob_id")).isEqualTo(last.id());
        eventually(() -> assertThat(responder.counters().get("withheld.events")
                        + gateway.status().counts().getOrDefault("unmatched.events", 0L))
                .isEqualTo(1));
        eventually(() -> assertThat(gateway.status().counts()).containsEntry("gateway.up", up + 1));
        assertThat(levels.receiveNoWait()).as("an event is mapped once").isNull();
    }

    @Test
    void twoGatewaysOnTwoNodesGiveNoLoopAndNoSecondDelivery() throws Exception {
        Node a = open(node("a", 0).registrar("a").start());
        Node b = open(node("b", 0).peer(a.url().substring("tcp://".length())).start());
        Session onA = session(a);
        Session onB = session(b);
        List<MessageConsumer> consumers = List.of(
                onA.createConsumer(onA.createTopic("events.Hazard")),
                onB.createConsumer(onB.createTopic("events.Hazard")));
        MessageConsumer levels = onB.createConsumer(onB.createTopic("events.Level"));
        Gateway one = open(gateway(a, "one").start());
        Gateway two = open(gateway(b, "two").neighbour("127.0.0.1", one.port()).start());
        Runner gauge = peer("gauge", GAUGE, one.port(), two.port());
        BlockingQueue<Envelope> hazards = subscribe(peer("responder", GAUGE, one.port(), two.port()), "Hazard", "");
        eventually(() -> assertThat(List.of(one.status(), two.status()))
                .allMatch(status -> status.subscriptions() == 1 && status.gridInterests() == 2));
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            ids.add(publish(gauge, reading("Severe", i)));
        }
        onA.createProducer(onA.createTopic("events")).send(onA.createTextMessage(closure("Alder")));

        eventually(() -> assertThat(List.of(one.status(), two.status()))
                .allSatisfy(status -> assertThat(status.counts())
                        .containsEntry("gateway.up", 10L)
                        .containsEntry("gateway.down", 1L)));
        eventually(() -> assertThat(
                        a.status().events().repeated() + b.status().events().repeated())
                .isEqualTo(15));
        for (MessageConsumer consumer : consumers) {
            assertThat(drain(consumer)).hasSize(6).doesNotHaveDuplicates().containsAll(ids);
        }
        assertThat(drain(levels)).hasSize(5).doesNotHaveDuplicates();
        eventually(() -> assertThat(hazards.stream().map(each -> each.event().id()))
                .hasSize(6)
                .doesNotHaveDuplicates());
    }

    @Test
    void eventsOutlastAnUplinkThatIsDownAndAKilledGateway() throws Exception {
        Node first = open(node("a", 0).start());
        String url = first.url();
        Session session = session(first);
        session.createDurableConsumer(session.createTopic("events.Hazard"), "log")
                .close();
        Process process = open(command(url));
        String ready = process.inputReader(UTF_8).readLine();
        assertThat(ready)
                .as(Files.readString(data.resolve("log")))
                .startsWith("ready ")
                .endsWith("of valley, uplink up)");
        int port = Integer.parseInt(ready.replaceFirst(".*:(\\d+) .*", "$1"));
        opened.remove(first);
        first.close();

        Runner gauge = peer("gauge", GAUGE, port);
        List<String> ids =
                new ArrayList<>(List.of(publish(gauge, reading("Minor", 1)), publish(gauge, reading("Minor", 2))));
        // The second of these lines is printed later than the disk is synced.
        eventually(() -> assertThat(Files.readAllLines(data.resolve("log")))
                .filteredOn(line -> line.matches("uplink down .*; waiting for it: 2 events .*"))
                .hasSizeGreaterThan(1));
        process.destroyForcibly().waitFor();
        // It would offer its recent events again.
        gauge.close();

        Gateway gateway = open(Gateway.builder(Client.forGateway(url, null), data.resolve("g"))
                .mesh("valley")
                .queryPeriod(QUICK.period())
                .port(0)
                .start());
        Event urgent = reading("Severe", 3);
        peer("other", GAUGE, gateway.port())
                .execute(station -> station.publish(new Envelope(urgent, "", "", Map.of(), 9, null, false), GAUGE));
        ids.add(0, urgent.id());
        eventually(() -> assertThat(gateway.status().waiting().events()).isEqualTo(3));
        assertThat(gateway.status().trouble()).isNotNull();
        assertThat(ready).contains(gateway.name());

        session = session(
                open(node("a", Integer.parseInt(url.replaceFirst(".*:", ""))).start()));
        MessageConsumer log = session.createDurableConsumer(session.createTopic("events.Hazard"), "log");
        eventually(() -> assertThat(gateway.status().waiting().events()).isZero());
        assertThat(drain(log)).isEqualTo(ids);
    }

    @Test
    void durableEventsWaitForAPeerThatIsAwayAndForAGatewayThatIsDown() throws Exception {
        Node node = open(node("a", 0).start());
        Session session = session(node);
        MessageConsumer readings = session.createConsumer(session.createTopic("events.Reading"));
        MessageProducer producer = session.createProducer(session.createTopic("events"));
        Gateway first = open(gateway(node, "g").start());
        Shelf shelf = new MemoryShelf();
        BlockingQueue<Envelope> got = new LinkedBlockingQueue<>();
        IntFunction<Runner> responder = port -> open(Runner.start(
                UdpSettings.loopback(port),
                QUICK.named("responder"),
                GAUGE,
                shelf,
                station -> station.custody()
                        .subscribe(
                                "roads",
                                List.of(new Interest("RoadClosure", "river <> 'Alder'")),
                                (envelope, edition, answer) -> {
                                    got.add(envelope);
                                    answer.acknowledge();
                                })));
        Runner before = responder.apply(first.port());
        eventually(() -> assertThat(node.status().subscriptions())
                .anyMatch(each -> each.durable() && each.name().startsWith("ontobus-gateway/valley/")));
        before.close();

        producer.send(session.createTextMessage(closure("Birch")));
        eventually(() -> assertThat(first.status().underway()).isEqualTo(1));
        opened.remove(first);
        first.close();
        producer.send(session.createTextMessage(closure("Cedar")));
        producer.send(session.createTextMessage(closure("Alder")));
        Runner gauge = peer("gauge", GAUGE);
        Event reading = reading("Minor", 1);
        gauge.execute(station -> station.publishDurably(Envelope.of(reading), GAUGE));

        Gateway second =
                open(gateway(node, "g").neighbour("127.0.0.1", gauge.port()).start());
        Message message = next(readings);
        assertThat(message.getStringProperty("ob_id")).isEqualTo(reading.id());
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        eventually(() -> assertThat(
                        gauge.<Integer>call(station -> station.custody().outstanding()))
                .isZero());
        eventually(() -> assertThat(second.status().underway()).isEqualTo(2));

        Runner after = responder.apply(second.port());
        eventually(() -> assertThat(second.status().underway()).isZero());
        assertThat(got.stream()
                        .map(each -> Format.JSONLD.write(each.event()).replaceFirst(".*\"river\":\"(\\w+)\".*", "$1")))
                .containsExactlyInAnyOrder("Birch", "Cedar");

        after.execute(station -> station.custody().unsubscribe("roads"));
        eventually(() -> assertThat(node.status().subscriptions())
                .noneMatch(each -> each.name().contains("ontobus-gateway/")));
    }

    @Test
    void itOutlastsARefusalAFullNodeAndAChangeOfSchemas() throws Exception {
        Node node = open(node("a", 0).start());
        Session session = session(node);
        session.createDurableConsumer(session.createTopic("events.Reading"), "log")
                .close();
        node.subscriptions().limit(new Upkeep.Named("log", ""), new Limit(1, 0, Limit.WhenFull.REFUSE));
        Gateway gateway = open(gateway(node, "g").start());
        Runner gauge = peer("gauge", GAUGE, gateway.port());
        eventually(() -> assertThat(gateway.status().gridInterests()).isEqualTo(1));

        publish(gauge, reading("Severe", 15));
        List<String> ids = List.of(publish(gauge, reading("Minor", 1)), publish(gauge, reading("Minor", 2)));

        Message rejected = next(session.createConsumer(session.createQueue("ontobus.rejected")));
        assertThat(rejected.getStringProperty("ob_error")).contains("metres");
        assertThat(rejected.getStringProperty("ob_mesh")).isEqualTo("valley");
        eventually(() -> assertThat(gateway.status().counts()).containsKey("gateway.held-up"));
        MessageConsumer log = session.createDurableConsumer(session.createTopic("events.Reading"), "log");
        assertThat(List.of(next(log).getStringProperty("ob_id"), next(log).getStringProperty("ob_id")))
                .isEqualTo(ids);
        assertThat(gateway.status().counts())
                .containsEntry("dropped.refused-by-the-node", 1L)
                .doesNotContainKey("gateway.uplink-lost");

        BlockingQueue<Envelope> slides = subscribe(gauge, "Landslide", "");
        node.schemas()
                .push(Push.of(
                        new Schemas(
                                List.of(
                                        new SchemaFile(
                                                "slide.ttl",
                                                "<urn:ex#Landslide> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:ontobus:core#BaseEvent> ."))),
                        ""));
        eventually(() -> assertThat(gateway.status().subscriptions()).isEqualTo(1));
        session.createProducer(session.createTopic("events"))
                .send(session.createTextMessage("<urn:slide:1> a <urn:ex#Landslide> ."));
        assertThat(next(slides).event().id()).isEqualTo("urn:slide:1");
    }

    @Test
    void whatASlowRadioCannotTakeStaysWithTheNodeAndTheUrgentGoFirst() throws Exception {
        Node node = open(node("a", 0).start());
        Gateway gateway = open(gateway(node, "g").rate(4000).start());
        BlockingQueue<Envelope> got = subscribe(
                peer("responder", new Edition(GRID.compile()), gateway.port()), "RoadClosure", "river <> 'Alder'");
        eventually(() -> assertThat(gateway.status().subscriptions()).isEqualTo(1));
        Session session = session(node);
        MessageProducer producer = session.createProducer(session.createTopic("events"));
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            producer.send(session.createTextMessage(closure(new BigInteger(4000, random).toString(36))));
        }
        int before = got.size();

        producer.send(session.createTextMessage(closure("urgent")), DeliveryMode.PERSISTENT, 9, 0);

        eventually(() -> assertThat(got).anyMatch(each -> each.priority() == 9));
        assertThat(got.stream().takeWhile(each -> each.priority() < 9).count()).isLessThan(before + 25);
        Map<String, Long> counts = gateway.status().counts();
        // On a busy machine the peer's replies can lapse, and an event then leaves the queue unsent.
        long gone = counts.get("sent.events") + counts.getOrDefault("withheld.events", 0L);
        assertThat(counts.get("gateway.down") - gone).isLessThanOrEqualTo(33);
        assertThat(counts.keySet()).noneMatch(name -> name.startsWith("dropped."));
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.push(resource);
        return resource;
    }

    private Process open(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        opened.push(() -> process.destroyForcibly().waitFor());
        return process;
    }

    private ProcessBuilder command(String url) {
        List<String> command = TestJvm.command(List.of());
        command.addAll(List.of(Main.class.getName(), "manet", "gateway", "--url", url, "--mesh", "valley"));
        command.addAll(List.of("--data", data.resolve("g").toString(), "--port", "0", "--stats", "300ms"));
        return new ProcessBuilder(command).redirectError(data.resolve("log").toFile());
    }

    @Test
    void aGatewayThatLogsInCarriesOnlyItsUsersTypes() throws Exception {
        String password = " password=" + Passwords.hash("sesame", 1);
        Path users = Files.write(
                data.resolve("users.txt"),
                List.of(
                        "ontobus-users 1",
                        "user radio gateway=Reading,RoadClosure" + password,
                        "user root publish=* subscribe=*" + password));
        Node node = open(node("a", 0).users(users).start());
        Connection connection =
                open(open(new ActiveMQConnectionFactory(node.url())).createConnection("root", "sesame"));
        connection.start();
        Session session = connection.createSession();
        MessageConsumer all = session.createConsumer(session.createTopic("events"), "ob_mesh = 'valley'");
        Gateway gateway = open(gateway(node, "g").login("radio", "sesame").start());
        Runner responder = peer("responder", new Edition(GRID.compile()), gateway.port());
        BlockingQueue<Envelope> heard = subscribe(responder, "BaseEvent", "");
        eventually(() -> assertThat(gateway.status().subscriptions()).isEqualTo(1));

        String level = "<urn:e:level> a <urn:ex#Level> ; <urn:ex#cm> 1e0 .";
        MessageProducer producer = session.createProducer(session.createTopic("events"));
        producer.send(session.createTextMessage(level));
        producer.send(session.createTextMessage(closure("Alder")));
        assertThat(next(heard).event().type().name()).isEqualTo("RoadClosure");

        publish(responder, level);
        publish(responder, closure("Birch"));
        Message up = next(all);
        assertThat(up.getStringProperty("ob_type")).isEqualTo("RoadClosure");
    }

    private Node.Builder node(String name, int port) {
        return Node.builder(data.resolve(name))
                .name(name)
                .schemas(GRID)
                .port(port)
                .httpPort(0);
    }

    private Gateway.Builder gateway(Node node, String name) {
        return Gateway.builder(Client.forGateway(node.url(), null), data.resolve(name))
                .mesh("valley")
                .queryPeriod(QUICK.period())
                .port(0);
    }

    private Session session(Node node) throws JMSException {
        Connection connection =
                open(open(new ActiveMQConnectionFactory(node.url())).createConnection());
        connection.setClientID("tester");
        connection.start();
        return connection.createSession();
    }

    private Runner peer(String name, Edition own, int... neighbours) {
        return open(Runner.start(UdpSettings.loopback(neighbours), QUICK.named(name), own, new MemoryShelf()));
    }

    private static BlockingQueue<Envelope> subscribe(Runner peer, String type, String selector) {
        BlockingQueue<Envelope> got = new LinkedBlockingQueue<>();
        peer.execute(station ->
                station.subscriptions().add(new Interest(type, selector), (envelope, edition) -> got.add(envelope)));
        return got;
    }

    /** By the gauge's own XSD, as before it has met a gateway. */
    private static String publish(Runner gauge, Event event) {
        gauge.execute(station -> station.publish(Envelope.of(event), GAUGE));
        return event.id();
    }

    private static void publish(Runner peer, String document) {
        peer.execute(station -> {
            Station.Read read = station.read(reader -> reader.read(document));
            read.result().events().forEach(event -> station.publish(Envelope.of(event), read.edition()));
        });
    }

    private static Event reading(String state, double metres) {
        return new EventReader(GAUGE.ontology())
                .read(
                        "<Reading xmlns='urn:example:gauge' timestamp='2031-03-14T06:30:00Z'><stream>Alder</stream><state>%s</state><metres>%s</metres></Reading>"
                                .formatted(state, metres))
                .events()
                .get(0);
    }

    private static String closure(String river) throws IOException {
        return Files.readString(Path.of("../samples/flood/events/2-closure.xml"))
                .replace("Alder", river);
    }

    private static Message next(MessageConsumer consumer) throws JMSException {
        return Objects.requireNonNull(consumer.receive(PATIENCE_MS), "no message came");
    }

    private static Envelope next(BlockingQueue<Envelope> queue) throws InterruptedException {
        return Objects.requireNonNull(queue.poll(PATIENCE_MS, TimeUnit.MILLISECONDS), "no event came");
    }

    private static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> ids = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            ids.add(message.getStringProperty("ob_id"));
        }
        return ids;
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofMillis(PATIENCE_MS))
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .untilAsserted(check);
    }
}
