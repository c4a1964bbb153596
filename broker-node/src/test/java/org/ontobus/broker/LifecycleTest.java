package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Warnings.DROP;
import static org.ontobus.broker.Warnings.FOLLOW;
import static org.ontobus.broker.Warnings.SCHEMAS;
import static org.ontobus.broker.Warnings.START;
import static org.ontobus.broker.Warnings.TOPIC;
import static org.ontobus.broker.Warnings.active;
import static org.ontobus.broker.Warnings.at;
import static org.ontobus.broker.Warnings.cancels;
import static org.ontobus.broker.Warnings.dated;
import static org.ontobus.broker.Warnings.id;
import static org.ontobus.broker.Warnings.mark;
import static org.ontobus.broker.Warnings.name;
import static org.ontobus.broker.Warnings.next;
import static org.ontobus.broker.Warnings.supersedes;
import static org.ontobus.broker.Warnings.until;
import static org.ontobus.broker.Warnings.upTo;
import static org.ontobus.broker.Warnings.warning;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.assertj.core.extractor.Extractors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.lifecycle.Rights;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class LifecycleTest {
    @TempDir
    static Path data;

    private static final AtomicReference<Instant> NOW = new AtomicReference<>(at(0));
    private static TestNode bus;

    private final List<MessageConsumer> consumers = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        bus = new TestNode(builder(data.resolve("shared")));
    }

    @AfterAll
    static void stop() throws Exception {
        bus.close();
    }

    /** The tests share a node, so each leaves it with nothing active. */
    @AfterEach
    void clear() throws Exception {
        for (MessageConsumer consumer : consumers) {
            consumer.close();
        }
        NOW.set(at(100_000));
        assertThat(bus.node.status().lifecycle().active()).isZero();
        TestGrid.eventually(
                () -> assertThat(bus.node.status().lifecycle().backlog()).isZero());
        NOW.set(at(0));
    }

    @Test
    void aLateSubscriberGetsWhatIsInForceAndThenWhatComes() throws Exception {
        publish(
                warning("a", 5, until(60)),
                warning("low", 1, until(60)),
                warning("short", 5, until(5)),
                warning("lifeless", 5));
        publish(warning("old", 5, until(60)), warning("new", 5, until(60), supersedes("old")));
        publish(warning("gone", 5, until(60)), warning("clear", 5, until(60), cancels("gone")));
        NOW.set(at(5));
        MessageConsumer late = subscribe("level > 3 AND " + START);
        MessageConsumer plain = subscribe("level > 3");
        publish(warning("live", 5, until(60)), warning("a2", 5, cancels("a")));

        assertThat(rest(late)).containsExactly("*a", "*new", "live", "a2");
        assertThat(rest(plain)).containsExactly("live", "a2");
        assertThat(active(bus.node)).containsExactly("low", "new", "live");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aReplayedOrFollowedEventIsWhatAPlainSubscriberGot(Format format) throws Exception {
        String as = "ob_format = '" + format + "'";
        MessageConsumer plain = subscribe(as);
        Message sent = TestNode.bytes(
                bus.session,
                warning("w" + format, 5, until(60), "ex:text 'é & <b>'").getBytes(UTF_8));
        sent.setStringProperty("desk", "north");
        sent.setJMSCorrelationID("c1");
        TestNode.send(bus.session, TOPIC + ".eu.de", sent);
        MessageConsumer late =
                bus.subscribe(TOPIC + ".eu.#", String.join(" AND ", "desk = 'north'", as, START, FOLLOW));
        consumers.add(late);
        publish(warning("u" + format, 1, supersedes("w" + format)));

        for (String mark : List.of("ob_replayed", "ob_followed")) {
            Map<String, Object> expected = describe(TestNode.next(plain));
            expected.put(mark, true);
            assertThat(describe(TestNode.next(late))).isEqualTo(expected);
        }
    }

    @Test
    void onlyItsPublisherOrAnOperatorEndsAnEvent() throws Exception {
        MessageConsumer follower = subscribe("level > 3 AND " + FOLLOW);
        publish(warning("mine", 5, until(60)));
        for (String stranger : List.of("stranger", Rights.OPERATOR)) {
            try (Connection other = bus.connect("", stranger)) {
                Warnings.publish(other.createSession(), warning("forged", 1, cancels("mine")));
            }
        }
        assertThat(active(bus.node)).containsExactly("mine");
        assertThat(bus.node.status().lifecycle().unentitled()).isEqualTo(2);
        assertThatThrownBy(() -> bus.node.active().cancel(new ActiveEvents.Cancel(id("typo"), false)))
                .hasMessageContaining("no active event");

        ActiveEvents.Cancelled done = bus.node.active().cancel(new ActiveEvents.Cancel(id("mine"), false));

        assertThat(done.events()).isOne();
        assertThat(rest(follower)).containsExactly("mine", "+" + done.cancellation());
        assertThat(active(bus.node)).isEmpty();
    }

    @Test
    void anEndingThatOvertakesStillWinsAndStillReachesWhoWasWarned() throws Exception {
        MessageConsumer follower = subscribe("level > 3 AND " + FOLLOW);
        MessageConsumer plain = subscribe("level > 3");
        publish(warning("update", 1, until(60), supersedes("original")), warning("original", 5, until(60)));
        publish(
                warning("first", 5, until(60)),
                warning("third", 1, cancels("second")),
                warning("second", 1, until(60), supersedes("first")));

        assertThat(rest(follower)).containsExactly("first", "+second", "+third");
        assertThat(rest(plain)).containsExactly("original", "first");
        assertThat(active(bus.node)).containsExactly("update");
    }

    @Test
    void anOvertakingUpdateWinsThoughItsPublishersClockRunsAhead() throws Exception {
        publish(warning("fast2", 1, dated(3), until(60), supersedes("fast1")));
        NOW.set(at(5));
        publish(warning("fast1", 5, dated(2), until(60)));

        assertThat(active(bus.node)).containsExactly("fast2");
    }

    @Test
    void anAllClearWhoseDeliveryFailsIsDeliveredAtTheNextTry() throws Exception {
        NOW.set(at(10));
        MessageConsumer follower = subscribe("level > 3 AND " + FOLLOW);
        publish(warning("dam", 5, dated(1), until(60)));
        assertThat(rest(follower)).containsExactly("dam");

        for (String ending :
                List.of(warning("dam", 1, dated(2), supersedes("dam")), warning("dry", 1, cancels("dam")))) {
            AtomicBoolean failed = failNextSorting();
            publish(ending);
            assertThat(rest(follower)).singleElement().asString().startsWith("+");
            assertThat(failed).isTrue();
        }
    }

    @Test
    void oneIdentityHasOneActiveVersionAndCanBeUsedAnew() throws Exception {
        NOW.set(at(10));
        MessageConsumer follower = subscribe("level > 3 AND " + FOLLOW);
        publish(warning("road", 5, dated(1), until(60)), warning("road", 2, dated(3), until(60), supersedes("road")));
        publish(warning("road", 6, dated(2), until(60), supersedes("road")));
        assertThat(rest(follower)).containsExactly("road", "+road");
        assertThat(bus.node
                        .active()
                        .list(new ActiveEvents.Query("Warning", "", "level = 2", "", 9))
                        .matching())
                .isOne();
        assertThat(active(bus.node)).containsExactly("road");

        publish(warning("open", 1, cancels("road")));
        NOW.set(at(20));
        publish(warning("road", 5, dated(4), until(60)));
        assertThat(active(bus.node)).isEmpty();
        publish(warning("road", 5, dated(15), until(60)));
        assertThat(active(bus.node)).containsExactly("road");
    }

    @Test
    void whatHasExpiredInTheBacklogIsSkippedButNoCancellation() throws Exception {
        Topic topic = bus.session.createTopic(TOPIC);
        bus.session.createDurableConsumer(topic, "away", DROP, false).close();
        publish(
                warning("dead", 1, until(5)),
                warning("alive", 1, until(6)),
                warning("end", 1, until(5), cancels("x")),
                warning("ever", 1));
        NOW.set(at(5));
        try (MessageConsumer back = bus.session.createDurableConsumer(topic, "away", DROP, false)) {
            assertThat(rest(back)).containsExactly("alive", "end", "ever");
            TestGrid.eventually(() -> assertThat(bus.node.status().subscriptions())
                    .singleElement()
                    .extracting(each -> each.expired())
                    .isEqualTo(1L));
        }
        bus.session.unsubscribe("away");
    }

    @Test
    void eachExpiredEventOfASharedBacklogIsCountedOnce() throws Exception {
        Topic topic = bus.session.createTopic(TOPIC);
        bus.session.createSharedDurableConsumer(topic, "crew", DROP).close();
        long before = bus.node.status().lifecycle().expired();
        publish(IntStream.range(0, 50)
                .mapToObj(i -> warning("stale" + i, 1, until(5)))
                .toArray(String[]::new));
        NOW.set(at(5));
        try (MessageConsumer one = bus.session.createSharedDurableConsumer(topic, "crew", DROP);
                MessageConsumer other = bus.session.createSharedDurableConsumer(topic, "crew", DROP)) {
            TestGrid.eventually(() ->
                    assertThat(bus.node.status().lifecycle().expired() - before).isEqualTo(50));
            assertThat(one.receiveNoWait()).isNull();
            assertThat(other.receiveNoWait()).isNull();
        }
        bus.session.unsubscribe("crew");
    }

    @Test
    void aSubscriptionIsReplayedOnceForAsLongAsItLasts() throws Exception {
        Topic topic = bus.session.createTopic(TOPIC);
        publish(warning("once", 1, until(60)));
        for (List<String> expected : List.of(List.of("*once"), List.<String>of())) {
            try (MessageConsumer part = bus.session.createSharedDurableConsumer(topic, "desk", START)) {
                assertThat(rest(part)).isEqualTo(expected);
            }
        }
        bus.session.unsubscribe("desk");
        try (MessageConsumer anew = bus.session.createSharedDurableConsumer(topic, "desk", START)) {
            assertThat(rest(anew)).containsExactly("*once");
        }
        bus.session.unsubscribe("desk");
    }

    @Test
    void aTransactionThatWasOpenAtTheStartLeavesNoGap() throws Exception {
        try (Connection connection = bus.connect("", "slow")) {
            Session kept = connection.createSession(Session.SESSION_TRANSACTED);
            Session undone = connection.createSession(Session.SESSION_TRANSACTED);
            Warnings.publish(connection.createSession(), warning("before", 5, until(60)));
            Warnings.publish(kept, warning("inside", 5, until(60)));
            Warnings.publish(kept, warning("over", 1, cancels("before")));
            Warnings.publish(undone, warning("never", 5, until(60), supersedes("inside")));
            TestGrid.eventually(
                    () -> assertThat(bus.node.status().events().accepted()).isGreaterThan(3));
            MessageConsumer late = subscribe("level > 3 AND " + START + " AND " + FOLLOW);
            assertThat(next(late, 1)).containsExactly("*before");
            undone.rollback();
            kept.commit();
            assertThat(next(late, 2)).containsExactlyInAnyOrder("*inside", "+over");
            assertThat(rest(late)).isEmpty();
        }
    }

    @Test
    void aGatewayIsToldWhatWasEndedInItsBacklogAndWhereItsReplayEnds() throws Exception {
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(bus.node.url());
                Connection gateway = factory.createConnection("ontobus-gateway", "")) {
            gateway.setClientID("ontobus-gateway/valley/one");
            Session session = gateway.createSession();
            Topic topic = session.createTopic(TOPIC);
            session.createDurableConsumer(topic, "feed", "level > 3", false).close();
            publish(warning("stale", 5), warning("fresh", 5, until(60)), warning("newer", 1, supersedes("stale")));
            gateway.start();
            try (MessageConsumer feed = session.createDurableConsumer(topic, "feed", "level > 3", false)) {
                assertThat(TestNode.next(feed).getBooleanProperty("ob_ended")).isTrue();
                assertThat(TestNode.next(feed).getBooleanProperty("ob_ended")).isFalse();
            }
            session.unsubscribe("feed");
            MessageConsumer start = session.createSharedConsumer(topic, "start", START);
            assertThat(next(start, 1)).containsExactly("*fresh");
            assertThat(TestNode.next(start).getBooleanProperty("ob_replayEnd")).isTrue();
        }
    }

    @Test
    void theSetIsBoundedAndOutlastsARestartWithItsPagedReplay() throws Exception {
        Path folder = data.resolve("own");
        UnaryOperator<Node.Builder> small =
                node -> node.active(new Capacity(40, 64 << 20)).bounds(Bounds.DEFAULT.withPageAfter(20_000));
        String both = START + " AND " + FOLLOW + " AND level > 3";
        // Too random to deflate into one record of the journal.
        String large = new Random(1)
                .ints(700_000, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        List<String> expected = new ArrayList<>();
        try (TestNode first = new TestNode(small.apply(builder(folder)))) {
            for (int i = 0; i < 42; i++) {
                first.publish(
                        TOPIC, warning("n" + i, 5, until(i < 41 ? 60 : 5), "ex:text '" + (i == 9 ? large : "") + "'"));
                expected.addAll(i < 2 || i == 41 ? List.of() : List.of("*n" + i));
            }
            first.publish(TOPIC, warning("early", 1, cancels("late")));
            first.session
                    .createDurableConsumer(first.session.createTopic(TOPIC), "away", both + " AND " + DROP, false)
                    .close();
            assertThat(first.node.status().lifecycle())
                    .extracting(LifecycleStatus::active, LifecycleStatus::dropped)
                    .containsExactly(40, 2L);
        }
        NOW.set(at(5));
        try (TestNode second = new TestNode(small.apply(builder(folder)))) {
            second.publish(TOPIC, warning("late", 5, until(60)));
            second.publish(TOPIC, warning("end", 1, cancels("n3")));
            expected.add("+end");
            MessageConsumer back = second.session.createDurableConsumer(
                    second.session.createTopic(TOPIC), "away", both + " AND " + DROP, false);
            assertThat(upTo(back, mark(second.session))).isEqualTo(expected);
            assertThat(active(second.node)).hasSize(38).doesNotContain("late", "n3");
            assertThat(second.node
                            .active()
                            .list(new ActiveEvents.Query("", "", "ob_id = '" + id("n9") + "'", "turtle", 1))
                            .events()
                            .get(0)
                            .body())
                    .contains(large);
        }
    }

    @Test
    void aReplayThatFillsItsSubscriptionGoesOnAsThereIsRoom() throws Exception {
        try (TestNode own =
                new TestNode(builder(data.resolve("full")).bounds(Bounds.DEFAULT.withSubscription(50_000)))) {
            Session sending = own.connect("", "many").createSession(Session.SESSION_TRANSACTED);
            MessageProducer producer = sending.createProducer(sending.createTopic(TOPIC));
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < 1500; i++) {
                producer.send(sending.createTextMessage(warning("f" + i, 1, until(60))));
                expected.add("*f" + i);
            }
            sending.commit();
            Topic topic = own.session.createTopic(TOPIC);
            own.session.createDurableConsumer(topic, "small", START, false).close();
            TestGrid.eventually(() -> assertThat(
                            own.node.status().subscriptions().get(0).load().percent())
                    .isGreaterThan(100));

            MessageConsumer back = own.session.createDurableConsumer(topic, "small", START, false);
            assertThat(next(back, expected.size())).isEqualTo(expected);
            assertThat(TestNode.drain(back)).isEmpty();
        }
    }

    @Test
    void anActiveEventWhoseTypeIsGoneIsReplayedAsItsSupertype() throws Exception {
        Path folder = data.resolve("changed");
        try (TestNode first = new TestNode(builder(folder))) {
            first.publish(TOPIC, warning("gale", 5, until(60)).replace("ex:Warning", "ex:Storm"));
        }
        Schemas fewer =
                Fixtures.schemas(Fixtures.ORDER_XSD, "ex:Warning a owl:Class . ex:level rdfs:domain ex:Warning .");
        try (TestNode second = new TestNode(builder(folder).schemas(fewer).resetSchemas(true))) {
            Message replayed = TestNode.next(second.subscribe(TOPIC, START));
            assertThat(name(replayed)).isEqualTo("*gale");
            assertThat(new ObjectMapper()
                            .readTree(replayed.getBody(String.class))
                            .path("@type")
                            .toString())
                    .contains("Warning");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ontobus.lifecycle.letters", "ontobus.lifecycle.held"})
    void noClientReadsTheNodesOwnQueues(String queue) {
        assertThatThrownBy(() -> bus.session.createConsumer(bus.session.createQueue(queue)))
                .hasMessageContaining("only the node uses");
    }

    /** Nothing that a client does can fail one of the node's own transactions, so this reaches inside. */
    private static AtomicBoolean failNextSorting() {
        AtomicBoolean failed = new AtomicBoolean();
        ActiveMQServer server =
                (ActiveMQServer) Extractors.byName("parts.broker.server").apply(bus.node);
        server.registerBrokerPlugin(new ActiveMQServerMessagePlugin() {
            @Override
            public void messageAcknowledged(
                    Transaction transaction, MessageReference reference, AckReason reason, ServerConsumer consumer) {
                if (consumer == null && transaction != null && failed.compareAndSet(false, true)) {
                    transaction.markAsRollbackOnly(new ActiveMQException("the journal has failed"));
                }
            }
        });
        return failed;
    }

    private static Node.Builder builder(Path folder) {
        return Node.builder(folder).schemas(SCHEMAS).clock(NOW::get);
    }

    private static Map<String, Object> describe(Message message) throws JMSException {
        Map<String, Object> all = new TreeMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            all.put(name, message.getObjectProperty(name));
        }
        all.put(
                "headers",
                Arrays.asList(
                        message.getJMSMessageID(),
                        message.getJMSCorrelationID(),
                        message.getJMSDestination(),
                        message.getJMSDeliveryMode()));
        all.put(
                "body",
                message instanceof TextMessage text
                        ? text.getText()
                        : "bytes " + new String(message.getBody(byte[].class), UTF_8));
        return all;
    }

    private MessageConsumer subscribe(String selector) throws JMSException {
        consumers.add(bus.subscribe(TOPIC, selector));
        return consumers.get(consumers.size() - 1);
    }

    private static void publish(String... warnings) throws JMSException {
        for (String warning : warnings) {
            bus.publish(TOPIC, warning);
        }
    }

    private static List<String> rest(MessageConsumer consumer) throws JMSException {
        return upTo(consumer, mark(bus.session));
    }
}
