package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.TestGrid.receive;
import static org.ontobus.broker.TestNode.drain;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.order;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.testing.Fixtures;

class GridRoutingTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    @TempDir
    Path data;

    @ParameterizedTest(name = "chain: {0}")
    @ValueSource(booleans = {false, true})
    void anEventCrossesEachLinkOnceAndOnlyTowardAMatch(boolean chain) throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, chain)) {
            Map<String, Long> expected = new TreeMap<>();
            for (String subscriber : NAMES) {
                for (String publisher : NAMES) {
                    try (MessageConsumer json = grid.on(subscriber).subscribe("events.Sale", "id < 10");
                            MessageConsumer turtle = grid.on(subscriber)
                                    .subscribe("events.order", "XPATH '/order[@id=1]' AND ob_format = 'turtle'")) {
                        for (int id : List.of(1, 50, 2)) {
                            grid.on(publisher).publish("events", order(id));
                        }

                        assertThat(receive(json, 2)).containsExactly(1, 2);
                        assertThat(next(turtle).getStringProperty("ob_contentType"))
                                .isEqualTo("text/turtle");
                        way(publisher, subscriber, chain).forEach(link -> expected.merge(link, 2L, Long::sum));
                        assertThat(grid.crossings())
                                .as("%s to %s", publisher, subscriber)
                                .isEqualTo(expected);
                        assertThat(drain(json)).isEmpty();
                        assertThat(drain(turtle)).isEmpty();
                    }
                    eventually(
                            () -> assertThat(grid.on(subscriber).node.status().subscriptionCount())
                                    .isZero());
                    grid.settle();
                }
            }
            // Each node has read its own nine, and no other's.
            NAMES.forEach(name ->
                    assertThat(grid.on(name).node.status().events().accepted()).isEqualTo(9));

            MessageConsumer near = grid.on("b").subscribe("events", null);
            MessageConsumer far = grid.on("c").subscribe("events", "ob_format = 'original'");
            grid.on("a").publish("events", order(7));
            assertThat(next(far).getBody(String.class)).isEqualTo(order(7));
            assertThat(receive(near, 1)).containsExactly(7);
            List.of("a>b", chain ? "b>c" : "a>c").forEach(link -> expected.merge(link, 1L, Long::sum));
            assertThat(grid.crossings()).isEqualTo(expected);
        }
    }

    @ParameterizedTest(name = "chain: {0}")
    @ValueSource(booleans = {false, true})
    void aDurableSubscriberMissesNothingWhicheverNodesStop(boolean chain) throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, chain)) {
            durable(grid.on("c")).close();
            grid.stop("c");
            grid.on("a").publish("events", order(1));
            grid.stop("b");
            grid.on("a").publish("events", order(2));
            grid.stop("a");
            grid.start("a").publish("events", order(3));
            grid.start("b").publish("events", order(4));
            grid.stop("b");
            grid.start("c");
            grid.start("b");

            MessageConsumer consumer = durable(grid.on("c"));
            List<Integer> got = receive(consumer, 4);
            assertThat(got).containsExactlyInAnyOrder(1, 2, 3, 4).containsSubsequence(1, 2, 3);
            grid.settle();
            assertThat(drain(consumer)).isEmpty();
        }
    }

    @Test
    void aNodeThatWasDownLearnsOfAnAbsentSubscriberFromAThird() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            grid.stop("a");
            durable(grid.on("c")).close();
            grid.stop("c");
            grid.start("a").publish("events", order(1));

            assertThat(receive(durable(grid.start("c")), 1)).containsExactly(1);
        }
    }

    @Test
    void aSharedSubscriptionSpreadsOverNodesAndItsBacklogFollowsTheConsumers() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            MessageConsumer onB = shared(grid.on("b"));
            MessageConsumer onC = shared(grid.on("c"));
            grid.settle();
            for (int id = 0; id < 20; id++) {
                grid.on("a").publish("events", order(id));
            }
            List<Integer> both = new ArrayList<>(receive(onB, 10));
            both.addAll(receive(onC, 10));
            assertThat(both)
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, 20).boxed().toList());

            onB.close();
            onC.close();
            grid.settle();
            List<Integer> later = IntStream.range(20, 520).boxed().toList();
            for (int id : later) {
                grid.on("b").publish("events.order.eu", id == 21 ? large(id) : order(id));
            }
            eventually(() -> assertThat(
                            grid.on("b").node.status().subscriptions().get(0).backlog())
                    .isEqualTo(500));

            MessageConsumer onA = shared(grid.on("a"));
            assertThat(receive(onA, 500)).isEqualTo(later);
            grid.settle();
            assertThat(drain(onA)).isEmpty();
            eventually(() -> assertThat(grid.status("b").moved()).isEqualTo(500));
        }
    }

    @Test
    void headersOrderAndLargeEventsSurviveTwoHops() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, true)) {
            MessageConsumer consumer = grid.on("c").subscribe("events.order.eu.#", "origin = 'depot'");
            Session session = grid.on("a").session;
            MessageProducer producer = session.createProducer(session.createTopic("events.order.eu.de"));
            for (int id = 0; id < 300; id++) {
                TextMessage message = session.createTextMessage(id % 100 == 1 ? large(id) : order(id));
                message.setStringProperty("origin", "depot");
                message.setJMSCorrelationID("thread");
                producer.send(message, DeliveryMode.NON_PERSISTENT, 9, 60_000);
            }

            Message first = next(consumer);
            assertThat(first.getJMSCorrelationID()).isEqualTo("thread");
            assertThat(first.getJMSPriority()).isEqualTo(9);
            assertThat(first.getJMSExpiration()).isPositive();
            assertThat(first.getJMSDestination()).isEqualTo(producer.getDestination());
            assertThat(receive(consumer, 299))
                    .isEqualTo(IntStream.range(1, 300).boxed().toList());
        }
    }

    @Test
    void aClientStaysOnTheNodeThatItNamed() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false);
                ActiveMQConnectionFactory factory =
                        new ActiveMQConnectionFactory(grid.on("b").node.url())) {
            for (int i = 0; i < 6; i++) {
                try (Connection connection = factory.createConnection()) {
                    Session session = connection.createSession();
                    TestNode.send(session, "events", session.createTextMessage(order(i)));
                }
            }
            assertThat(grid.on("b").node.status().events().accepted()).isEqualTo(6);
        }
    }

    private static MessageConsumer durable(TestNode node) throws JMSException {
        return node.session.createDurableConsumer(node.session.createTopic("events.Sale"), "ledger");
    }

    private static MessageConsumer shared(TestNode node) throws JMSException {
        return node.session.createSharedDurableConsumer(node.session.createTopic("events.Sale"), "work");
    }

    private static String large(int id) {
        return Fixtures.order("id='" + id + "'", "<customer>" + "c".repeat(900_000) + "</customer>");
    }

    private static List<String> way(String from, String to, boolean chain) {
        if (from.equals(to)) {
            return List.of();
        }
        return chain && !from.equals("b") && !to.equals("b")
                ? List.of(from + ">b", "b>" + to)
                : List.of(from + ">" + to);
    }
}
