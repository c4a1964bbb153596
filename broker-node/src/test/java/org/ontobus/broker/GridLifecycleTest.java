package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.Warnings.FOLLOW;
import static org.ontobus.broker.Warnings.SCHEMAS;
import static org.ontobus.broker.Warnings.START;
import static org.ontobus.broker.Warnings.TOPIC;
import static org.ontobus.broker.Warnings.active;
import static org.ontobus.broker.Warnings.cancels;
import static org.ontobus.broker.Warnings.id;
import static org.ontobus.broker.Warnings.name;
import static org.ontobus.broker.Warnings.next;
import static org.ontobus.broker.Warnings.supersedes;
import static org.ontobus.broker.Warnings.until;
import static org.ontobus.broker.Warnings.warning;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.lifecycle.ActiveEvents;

/** The publisher, the updater and the subscriber on three nodes, of which the middle one passes all on. */
class GridLifecycleTest {
    private static final int FOR_EVER = 50_000_000;
    private static final String BOTH = "level > 3 AND " + START + " AND " + FOLLOW;

    @TempDir
    static Path data;

    private static TestGrid grid;

    @BeforeAll
    static void start() throws Exception {
        grid = new TestGrid(data);
        UnaryOperator<Node.Builder> common =
                node -> node.schemas(SCHEMAS).registrar("a").chain(true);
        grid.start("a", common);
        grid.start("b", node -> common.apply(node).peer(grid.address("a")));
        grid.start("c", node -> common.apply(node).peer(grid.address("b")));
        grid.settle();
    }

    @AfterAll
    static void stop() throws Exception {
        grid.close();
    }

    @Test
    void anActiveEventStaysAtItsOriginUntilItIsWantedAndIsEndedFromAnywhere() throws Exception {
        String topic = TOPIC + ".one";
        Map<String, Long> before = grid.crossings();
        grid.on("a").publish(topic, warning("a1", 5, until(FOR_EVER)));
        grid.on("a").publish(topic, warning("a2", 1, until(FOR_EVER)));
        assertThat(grid.crossings()).isEqualTo(before);
        assertThat(active(grid.on("c").node)).contains("a1", "a2");

        try (MessageConsumer late = grid.on("c").subscribe(topic, BOTH + " AND ob_format = 'turtle'")) {
            grid.on("b").publish(topic, warning("b1", 1, until(FOR_EVER), supersedes("a1")));
            assertThat(next(late, 2)).containsExactly("*a1", "+b1");
            String cancellation = grid.on("a")
                    .node
                    .active()
                    .cancel(new ActiveEvents.Cancel(id("b1"), false))
                    .cancellation();
            assertThat(next(late, 1)).containsExactly("+" + cancellation);
        }
        grid.settle();
        assertThat(active(grid.on("c").node)).contains("a2").doesNotContain("a1", "b1");
    }

    @Test
    void aSharedSubscriptionIsReplayedAndToldOnceWhateverItsParts() throws Exception {
        String topic = TOPIC + ".two";
        grid.on("a").publish(topic, warning("s0", 5, until(FOR_EVER)));
        List<String> got = new CopyOnWriteArrayList<>();
        try (Connection first = grid.on("b").connect("", null);
                Connection second = grid.on("c").connect("", null)) {
            for (Connection connection : List.of(first, second)) {
                Session session = connection.createSession();
                session.createSharedConsumer(session.createTopic(topic), "desk", BOTH)
                        .setMessageListener(message -> got.add(nameOf(message)));
            }
            for (int i = 1; i < 6; i++) {
                grid.on("a")
                        .publish(topic, warning("s" + i, i < 5 ? 5 : 1, until(FOR_EVER), supersedes("s" + (i - 1))));
            }
            eventually(() -> assertThat(got).contains("+s5"));
            grid.settle();
            eventually(() -> assertThat(got).containsExactlyInAnyOrder("*s0", "s1", "s2", "s3", "s4", "+s5"));
        }
    }

    /** Each publisher's odd events of level 5 stay active, and the even ones are cancelled on another node by events that match nobody. */
    @Test
    void subscribersWhoJoinWhileEventsFlowHaveNoGapAndNoRepeat() throws Exception {
        String topic = TOPIC + ".three";
        Random random = new Random(1);
        AtomicBoolean flowing = new AtomicBoolean(true);
        Set<String> lasting = ConcurrentHashMap.newKeySet();
        ExecutorService threads = Executors.newFixedThreadPool(2);
        List<Future<String>> publishers = new ArrayList<>();
        for (String from : List.of("a", "c")) {
            Session here = grid.on(from)
                    .connect("", "from-" + from)
                    .createSession(from.equals("a") ? Session.SESSION_TRANSACTED : Session.AUTO_ACKNOWLEDGE);
            Session there = grid.on("b").connect("", "from-" + from).createSession();
            publishers.add(threads.submit(() -> {
                for (int i = 0; flowing.get() && i < 300; i += 2) {
                    TestNode.send(here, topic, here.createTextMessage(warning(from + "-" + i, 5, until(FOR_EVER))));
                    TestNode.send(
                            here, topic, here.createTextMessage(warning(from + "-" + (i + 1), 5, until(FOR_EVER))));
                    if (here.getTransacted()) {
                        here.commit();
                    }
                    lasting.add(from + "-" + (i + 1));
                    TestNode.send(
                            there,
                            topic,
                            there.createTextMessage(warning("no-" + from + "-" + i, 1, cancels(from + "-" + i))));
                }
                return from;
            }));
        }
        List<MessageConsumer> joined = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            int published = Math.min(300, lasting.size() + 1 + random.nextInt(4));
            eventually(() -> assertThat(lasting).hasSizeGreaterThanOrEqualTo(published));
            joined.add(grid.on(List.of("a", "b", "c").get(random.nextInt(3))).subscribe(topic, BOTH));
        }
        flowing.set(false);
        for (Future<String> publisher : publishers) {
            assertThat(publisher.get()).isNotEmpty();
        }
        threads.shutdown();

        for (MessageConsumer consumer : joined) {
            List<String> got = new ArrayList<>();
            eventually(() -> {
                TestNode.drain(consumer)
                        .forEach(message -> got.add(nameOf(message).replaceFirst("^[*+]", "")));
                assertThat(got).containsAll(lasting);
                assertThat(got)
                        .filteredOn(name -> name.startsWith("no-"))
                        .containsExactlyInAnyOrderElementsOf(got.stream()
                                .filter(name -> name.matches("[ac]-\\d*[02468]"))
                                .map(name -> "no-" + name)
                                .toList());
            });
            assertThat(got).doesNotHaveDuplicates();
            consumer.close();
        }
    }

    @Test
    void anEndingFromANodeThatDidNotKnowTheFollowerComesAsANotice() throws Exception {
        String topic = TOPIC + ".four";
        grid.settle();
        grid.on("c").publish(topic, warning("cut", 5, until(FOR_EVER)));
        grid.stop("b");
        grid.on("a").publish(topic, warning("clear", 1, cancels("cut")));
        try (MessageConsumer late = grid.on("c").subscribe(topic, BOTH)) {
            assertThat(next(late, 1)).containsExactly("*cut");
            grid.start("b");
            Message notice = TestNode.next(late);
            assertThat(name(notice)).isEqualTo("+clear");
            assertThat(notice.getStringProperty("ob_cancels")).isEqualTo(id("cut"));
        }
        grid.settle();
    }

    private static String nameOf(Message message) {
        try {
            return name(message);
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }
}
