package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.drain;
import static org.ontobus.broker.TestNode.next;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.evolution.Push;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

/** What a node does for gateways, which stock JMS connections stand in for here. */
class GatewaysTest {
    private static final Ontology ONTOLOGY = Gauges.SCHEMAS.compile();

    @TempDir
    Path data;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @AfterEach
    void stop() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void listenersHearWhatTheGridWantsAndByWhichSchemas() throws Exception {
        TestNode node = open(new TestNode(Gauges.node(data)));
        Session north = gateway(node, "north", "one");
        Session south = gateway(node, "south", "two");
        MessageConsumer deep = node.subscribe("events.Reading.eu.#", "level > 9");
        node.subscribe("events.Reading.eu.#", "level > 20");
        node.session.createDurableConsumer(node.session.createTopic("events.Memo"), "memos", "text = 'it''s'", false);
        gateway(node, "north", "three").createSharedConsumer(north.createTopic("events.Reading"), "s", "level = 1");

        MessageConsumer ofNorth = north.createConsumer(north.createTopic("ontobus.interests"));
        MessageConsumer ofSouth = south.createConsumer(south.createTopic("ontobus.interests"));
        String memos = "Memo  text = 'it''s' durable";
        assertThat(interests(ofNorth)).containsExactly(memos, "Reading eu.# level > 9");
        assertThat(interests(ofSouth)).containsExactlyInAnyOrder(memos, "Reading eu.# level > 9", "Reading  level = 1");

        deep.close();
        assertThat(interests(ofNorth)).containsExactly(memos, "Reading eu.# level > 20");

        MessageConsumer schemas = node.subscribe("ontobus.ontology", null);
        assertThat(json(next(schemas)).at("/files/0/text").asText()).isEqualTo(Gauges.XSD);
        node.node
                .schemas()
                .push(Push.of(
                        new Schemas(List.of(new SchemaFile(
                                "more.ttl", Fixtures.PREFIXES + "ex:Flood rdfs:subClassOf ob:BaseEvent ."))),
                        ""));
        JsonNode changed = json(next(schemas));
        assertThat(changed.get("ontology").asText())
                .isEqualTo(node.node.ontology().version());
        assertThat(changed.get("files")).hasSize(2);
        assertThat(changed.get("core").asText()).isEqualTo(node.node.ontology().core());

        assertThatThrownBy(() -> node.publish("ontobus.interests", "{}")).hasMessageContaining("only the node sends");
        assertThatThrownBy(() -> TestNode.send(north, "ontobus.ontology", north.createTextMessage("{}")))
                .hasMessageContaining("only the node sends");
    }

    @Test
    void onlyAGatewaysEventKeepsItsStamp() throws Exception {
        TestNode node = open(new TestNode(Gauges.node(data)));
        Session north = gateway(node, "north", "one");
        Session south = gateway(node, "south", "two");
        MessageConsumer plain = node.subscribe("events.Reading", "ob_format = 'original'");
        MessageConsumer back = north.createSharedConsumer(north.createTopic("events"), "all");
        MessageConsumer onward = south.createSharedConsumer(south.createTopic("events"), "all");
        Event read = reading(1);
        Event event = new Event(
                read.id(), read.types(), "urn:gauge#Raw", read.root(), read.start(), read.end(), read.arrival());

        north.createProducer(north.createTopic("events.Reading.eu"))
                .send(message(north, event), DeliveryMode.PERSISTENT, 8, 60_000);

        Message got = next(plain);
        assertThat(got.getBody(String.class)).isEqualTo(Format.JSONLD.write(event));
        for (var property : Map.of(
                        "ob_id",
                        event.id(),
                        "ob_sourceType",
                        "urn:gauge#Raw",
                        "ob_publisher",
                        "gauge-7",
                        "ob_channel",
                        "eu",
                        "ob_mesh",
                        "north",
                        "ob_time",
                        event.start().toEpochMilli())
                .entrySet()) {
            assertThat(got.getObjectProperty(property.getKey()))
                    .as(property.getKey())
                    .isEqualTo(property.getValue());
        }
        assertThat(got.getJMSPriority()).isEqualTo(8);
        assertThat(got.getJMSExpiration()).isPositive();
        assertThat(next(onward).getBody(String.class)).isEqualTo(NormalForm.write(event));
        assertThat(drain(back)).isEmpty();

        Session pretender = node.connect("", "ontobus-gateway/north/four").createSession();
        Message claim = message(pretender, event);
        assertThatThrownBy(() -> TestNode.send(pretender, "events", claim)).isInstanceOf(JMSException.class);
        Message ordinary = pretender.createTextMessage(Gauges.reading(1, 1));
        for (String name : List.of("ob_id", "ob_mesh", "ob_publisher")) {
            ordinary.setStringProperty(name, "urn:mine");
        }
        TestNode.send(pretender, "events", ordinary);
        got = next(plain);
        assertThat(got.getStringProperty("ob_id")).startsWith("urn:uuid:");
        assertThat(got.getStringProperty("ob_publisher")).isEqualTo("ontobus-gateway/north/four");
        assertThat(got.propertyExists("ob_mesh")).isFalse();

        assertThatThrownBy(() -> TestNode.send(
                        north,
                        "events",
                        north.createTextMessage(NormalForm.write(event).replace("\"1\"", "\"high\""))))
                .hasMessageContaining("[bad-value]");
    }

    @Test
    void anEventThatEntersAtTwoNodesReachesEachSubscriptionAndRuleOnce() throws Exception {
        TestGrid grid = open(new TestGrid(data));
        grid.start(
                "a",
                node -> node.schemas(Gauges.SCHEMAS)
                        .registrar("a")
                        .ticker(() -> 0)
                        .rules(List.of(Gauges.COUNT)));
        grid.start("b", node -> node.ticker(() -> 0).peer(grid.address("a")));
        grid.settle();
        List<Session> gateways = new ArrayList<>();
        List<MessageConsumer> plain = new ArrayList<>();
        List<MessageConsumer> shared = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            TestNode node = grid.on(name);
            gateways.add(gateway(node, "north", name));
            plain.add(node.subscribe("events.Reading", null));
            shared.add(node.session.createSharedConsumer(
                    node.session.createTopic("events.Reading"), "crew", "ob_format = 'turtle'"));
        }
        MessageConsumer tallies = grid.on("a").subscribe("events.Tally", null);
        Session far = grid.on("b").session;
        far.createDurableConsumer(far.createTopic("events.Reading"), "log").close();
        assertThat(interests(grid.on("a").subscribe("ontobus.interests", null)))
                .containsExactly("Reading   durable", "Tally  ");

        List<Event> events =
                IntStream.range(0, 20).mapToObj(GatewaysTest::reading).toList();
        for (int i = 0; i < events.size(); i++) {
            for (int turn = 0; turn < 2; turn++) {
                Session gateway = gateways.get((i + turn) % 2);
                TestNode.send(gateway, "events", message(gateway, events.get(i)));
            }
        }
        grid.settle();

        List<String> ids = events.stream().map(Event::id).toList();
        assertThat(ids(plain.get(0))).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(ids(plain.get(1))).containsExactlyInAnyOrderElementsOf(ids);
        List<String> crew = new ArrayList<>(ids(shared.get(0)));
        assertThat(crew).hasSizeBetween(1, 19);
        crew.addAll(ids(shared.get(1)));
        assertThat(crew).containsExactlyInAnyOrderElementsOf(ids);
        Gauges.settled(grid.on("a"));
        Gauges.settled(grid.on("b"));
        grid.settle();
        assertThat(drain(tallies)).hasSize(20);

        // One gateway has been cut off with its node, and catches up when that is back.
        grid.stop("b");
        Event during = reading(30);
        TestNode.send(gateways.get(0), "events", message(gateways.get(0), during));
        assertThat(ids(plain.get(0))).containsExactly(during.id());
        far = grid.start("b").session;
        Session late = gateway(grid.on("b"), "north", "b");
        TestNode.send(late, "events", message(late, events.get(0)));
        TestNode.send(late, "events", message(late, during));
        grid.settle();
        assertThat(ids(plain.get(0))).isEmpty();
        assertThat(ids(far.createDurableConsumer(far.createTopic("events.Reading"), "log")))
                .hasSize(21)
                .doesNotHaveDuplicates();
        assertThat(grid.on("b").node.status().events().repeated()).isPositive();
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.push(resource);
        return resource;
    }

    private Session gateway(TestNode node, String mesh, String name) throws JMSException {
        Connection connection =
                open(open(new ActiveMQConnectionFactory(node.node.url())).createConnection("ontobus-gateway", ""));
        connection.setClientID("ontobus-gateway/" + mesh + "/" + name);
        connection.start();
        return connection.createSession();
    }

    private static Event reading(int second) {
        Event event = Fixtures.event(ONTOLOGY, Gauges.reading(second, 1));
        return new Event(
                "urn:reading:" + second,
                event.types(),
                event.sourceType(),
                event.root(),
                event.start(),
                event.end(),
                event.arrival());
    }

    private static Message message(Session session, Event event) throws JMSException {
        Message message = session.createTextMessage(NormalForm.write(event));
        message.setStringProperty("ob_publisher", "gauge-7");
        return message;
    }

    private static List<String> ids(MessageConsumer consumer) throws JMSException {
        List<String> ids = new ArrayList<>();
        for (Message message : drain(consumer)) {
            ids.add(message.getStringProperty("ob_id"));
        }
        return ids;
    }

    private static JsonNode json(Message message) throws Exception {
        return new ObjectMapper().readTree(message.getBody(String.class));
    }

    private static List<String> interests(MessageConsumer listener) throws Exception {
        List<String> all = new ArrayList<>();
        for (JsonNode each : json(next(listener)).required("interests")) {
            all.add(Names.localName(each.get("type").asText()) + " "
                    + each.get("channel").asText() + " " + each.get("selector").asText()
                    + (each.get("durable").asBoolean() ? " durable" : ""));
        }
        return all;
    }
}
