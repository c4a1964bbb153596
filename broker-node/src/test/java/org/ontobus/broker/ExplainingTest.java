package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Status;
import org.ontobus.testing.Fixtures;

/** What a running node says about its subscriptions. */
class ExplainingTest {
    @TempDir
    Path data;

    private TestNode bus;

    @BeforeEach
    void start() throws Exception {
        bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP).expiryScan(Duration.ofMillis(50)));
    }

    @AfterEach
    void stop() throws Exception {
        bus.close();
    }

    private static String order(int id, String content) {
        return Fixtures.order("id='" + id + "'", "<customer>c</customer>" + content);
    }

    private Explanation explain(String subscription, String topic, String document) {
        return bus.node.explain(
                new Question(subscription, "", "", "", topic, "", "", Map.of(), List.of(document.getBytes(UTF_8))));
    }

    private void subscribe(Session session, String topic, String name, String selector) throws JMSException {
        session.createDurableConsumer(session.createTopic(topic), name, selector, false)
                .close();
    }

    @Test
    void nestedPathsAndChannelsAreDeliveredJustAsTheyAreExplained() throws Exception {
        Map<String, List<Integer>> expected = Map.of(
                "events.order", List.of(0, 1, 2, 3, 4),
                "events.order.eu.#", List.of(1, 2, 3),
                "events.order.*.de", List.of(2, 4),
                "events.order.#.berlin", List.of(3),
                "events.order.eu", List.of(1));
        List<String> channels = List.of("", ".eu", ".eu.de", ".eu.de.berlin", ".us.de");
        String selector = "line.sku = 'x' AND line.price.currency = 'EUR'";
        for (String topic : expected.keySet()) {
            subscribe(bus.session, topic, topic, selector);
        }
        for (int id = 0; id < 10; id++) {
            String topic = "events.order" + channels.get(id % 5);
            String document =
                    order(id, "<line><sku>" + (id < 5 ? "x" : "y") + "</sku><price currency='EUR'>1</price></line>");
            bus.publish(topic, document);
            for (Map.Entry<String, List<Integer>> each : expected.entrySet()) {
                assertThat(explain(each.getKey(), topic, document)
                                .documents()
                                .get(0)
                                .matches())
                        .isEqualTo(each.getValue().contains(id));
            }
        }
        for (Map.Entry<String, List<Integer>> each : expected.entrySet()) {
            Topic topic = bus.session.createTopic(each.getKey());
            assertThat(TestNode.ids(bus.session.createDurableConsumer(topic, each.getKey(), selector, false)))
                    .isEqualTo(each.getValue());
        }
    }

    @Test
    void explainingPublishesAndCountsNothing() throws Exception {
        subscribe(bus.session, "events.order", "all", null);
        subscribe(bus.session, "events.order", "failing", "XPATH '/order[customer > 1]'");
        Status before = bus.node.status();

        assertThat(explain("all", "", order(1, "")).documents().get(0).matches())
                .isTrue();
        assertThat(explain("all", "", "<order").documents().get(0).refusal()).isNotEmpty();

        assertThat(bus.node.status())
                .usingRecursiveComparison()
                .ignoringFields("pressure.diskFree")
                .isEqualTo(before);
    }

    @Test
    void saysThatARepeatWouldBeHeldBack() throws Exception {
        subscribe(bus.session, "events.Notice", "notices", null);
        String notice = Fixtures.PREFIXES + "[] a ex:Notice ; ob:id 'n1' .";
        Supplier<List<String>> obstacles = () -> explain("notices", "", notice)
                .documents()
                .get(0)
                .events()
                .get(0)
                .obstacles();
        assertThat(obstacles.get()).isEmpty();
        assertThat(obstacles.get()).isEmpty();

        bus.publish("events", notice);

        assertThat(obstacles.get()).singleElement().asString().contains("repeat window");
    }

    @Test
    void aNameThatTwoClientsUseNeedsTheClientsId() throws Exception {
        subscribe(bus.session, "events.order", "desk.1", "id = 1");
        subscribe(bus.connect("", "other").createSession(), "events.order", "desk.1", "id = 2");

        assertThatThrownBy(() -> explain("desk.1", "", order(1, "")))
                .hasMessageContaining("several clients")
                .hasMessageContaining("other.desk");
        assertThatThrownBy(() -> explain("desk.2", "", order(1, "")))
                .hasMessageContaining("no such subscription")
                .hasMessageContaining("desk.1");
        assertThat(explain("other.desk.1", "", order(1, "")).subscription().selector())
                .isEqualTo("id = 2");
    }

    /** Artemis counts a message a moment after its send has returned. */
    private void awaitBacklogs(long total) throws InterruptedException {
        while (bus.node.status().subscriptions().stream()
                        .mapToLong(Status.SubscriptionStatus::backlog)
                        .sum()
                != total) {
            Thread.sleep(20);
        }
    }

    @Test
    @Timeout(60)
    void listsBacklogsErrorsAndEventsWithNoUsableArea() throws Exception {
        subscribe(bus.session, "events.order", "a-scan", "XPATH '/order[contains(customer, ''x'')]'");
        subscribe(bus.session, "events.order", "b-keyed", "customer = 'c'");
        subscribe(bus.session, "events.order", "c-near", "XPATH '/order[ob:intersects(tag, ''47,8 10'')]'");
        subscribe(bus.session, "events.order", "d-near", "XPATH '/order[ob:intersects(tag, ''12,8 10'')]'");
        bus.publish("events", order(1, "<tag>47,8</tag>"));
        bus.publish("events", order(2, ""));

        awaitBacklogs(3);
        assertThat(bus.node.status().events().unplaced()).isEqualTo(1);
        assertThat(bus.node.status().subscriptions())
                .map(each -> List.of(each.ownName(), each.indexed(), each.matches(), each.backlog(), each.unplaced())
                        .toString())
                .containsExactly(
                        "[a-scan, false, 0, 0, 0]",
                        "[b-keyed, true, 2, 2, 0]",
                        "[c-near, true, 1, 1, 1]",
                        "[d-near, true, 0, 0, 1]");
        assertThat(bus.node.status(new Listing("", Listing.Order.BACKLOG, 2)).subscriptions())
                .map(Status.SubscriptionStatus::ownName)
                .containsExactly("b-keyed", "c-near");
        Status near = bus.node.status(new Listing("near", Listing.Order.NAME, 1));
        assertThat(List.of(
                        near.subscriptionCount(),
                        near.selected(),
                        near.subscriptions().size()))
                .containsExactly(4, 2, 1);
    }

    @Test
    @Timeout(60)
    void anExpiredEventLeavesTheBacklogOfAnAbsentSubscriber() throws Exception {
        subscribe(bus.session, "events.order", "away", null);
        try (MessageProducer producer = bus.session.createProducer(bus.session.createTopic("events"))) {
            producer.send(bus.session.createTextMessage(order(1, "")));
            producer.setTimeToLive(300);
            producer.send(bus.session.createTextMessage(order(2, "")));
        }
        // Sooner, a backlog of 1 could mean that the second is not counted yet.
        Thread.sleep(300);
        awaitBacklogs(1);
        assertThat(TestNode.ids(bus.session.createDurableConsumer(bus.session.createTopic("events.order"), "away")))
                .containsExactly(1);
    }
}
