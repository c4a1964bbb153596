package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.Backlog.durable;
import static org.ontobus.broker.Backlog.publish;
import static org.ontobus.broker.Backlog.range;
import static org.ontobus.broker.Backlog.status;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.TestGrid.receive;
import static org.ontobus.broker.TestNode.drain;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.pressure.Bounds;

class PagingTest {
    @TempDir
    Path data;

    @Test
    void aStuckSubscriptionPagesAloneAndKeepsItsOrderAcrossRestarts() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            durable(node, "stuck", "id >= 0").close();
            MessageConsumer neighbour = durable(node, "neighbour", "id >= 0 AND id < 5000");
            for (int id = 0; id < 55; id += 5) {
                publish(node, id, id + 5);
                assertThat(receive(neighbour, 5)).isEqualTo(range(id, id + 5));
            }
            neighbour.close();
            publish(node, 5000, 6000);

            assertThat(status(node, "stuck").load().paging()).isTrue();
            assertThat(status(node, "neighbour").load().paging()).isFalse();
            assertThat(pageBytes()).isGreaterThan(2 << 20);
        }
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            assertThat(status(node, "neighbour").load().paging()).isFalse();
            MessageConsumer stuck = durable(node, "stuck", "id >= 0");
            assertThat(receive(stuck, 55)).isEqualTo(range(0, 55));
            assertThat(receive(stuck, 800)).isEqualTo(range(5000, 5800));
        }
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            publish(node, 6000, 6010);
            MessageConsumer stuck = durable(node, "stuck", "id >= 0");
            assertThat(receive(stuck, 210)).isEqualTo(range(5800, 6010));
            eventually(() -> assertThat(status(node, "stuck").load().paging()).isFalse());
            assertThat(drain(stuck)).isEmpty();
            eventually(() -> assertThat(pageBytes()).isZero());
        }
    }

    /** A copy of a running node's folder is what a crash would leave. */
    @Test
    void aPagedBacklogIsWholeAndCountedAfterACrash() throws Exception {
        Path running = data.resolve("running");
        Path left = data.resolve("left");
        try (TestNode node = new TestNode(Backlog.node(running, Backlog.SMALL))) {
            durable(node, "stuck", "").close();
            publish(node, 0, 100);
            node.publish(Backlog.TOPIC, Backlog.order(100, 600_000));
            node.publish(Backlog.TOPIC, TestNode.order(101));
            try (MessageConsumer stuck = durable(node, "stuck", "")) {
                assertThat(receive(stuck, 40)).isEqualTo(range(0, 40));
            }
            try (Stream<Path> files = Files.walk(running)) {
                for (Path file : files.toList()) {
                    Files.copy(file, left.resolve(running.relativize(file)));
                }
            }
        }
        try (TestNode node = new TestNode(Backlog.node(left, Backlog.SMALL))) {
            eventually(() -> assertThat(status(node, "stuck").backlog()).isEqualTo(62));
            assertThat(receive(durable(node, "stuck", ""), 62)).isEqualTo(range(40, 102));
        }
    }

    @Test
    void whatAPlainSubscriberHasReadFromItsPagesIsStillOwedToADurableOneAfterARestart() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            durable(node, "stuck", "").close();
            Session slow = node.connect("?consumerWindowSize=0", null).createSession();
            MessageConsumer plain = slow.createConsumer(slow.createTopic(Backlog.TOPIC));
            publish(node, 0, 50);
            assertThat(node.node.status().subscriptions())
                    .allMatch(each -> each.load().paging());
            assertThat(receive(plain, 50)).isEqualTo(range(0, 50));
        }
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            node.publish(Backlog.TOPIC, TestNode.order(50));
            MessageConsumer stuck = durable(node, "stuck", "");
            for (int id = 0; id <= 50; id++) {
                assertThat(receive(stuck, 1)).containsExactly(id);
            }
        }
    }

    /** On a link, one that had lost its body would hold up all behind it. */
    @Test
    void aLargeEventThatIsPagedButNotPersistentIsWholeAfterARestart() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            durable(node, "stuck", "").close();
            durable(node, "unpaged", "id = 20").close();
            publish(node, 0, 20);
            Session session = node.connect("?blockOnNonDurableSend=true", null).createSession();
            session.createProducer(session.createTopic(Backlog.TOPIC))
                    .send(session.createTextMessage(Backlog.order(20, 300_000)), DeliveryMode.NON_PERSISTENT, 4, 0);
            publish(node, 21, 22);
        }
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            assertThat(receive(durable(node, "stuck", ""), 22)).isEqualTo(range(0, 22));
            eventually(() -> assertThat(data.resolve("large-messages")).isEmptyDirectory());
        }
    }

    @Test
    void aLargeEventOutlivesThePageOfAnotherSubscription() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            durable(node, "first", "").close();
            durable(node, "second", "").close();
            durable(node, "unpaged", "id = 20").close();
            publish(node, 0, 20);
            node.publish(Backlog.TOPIC, Backlog.order(20, 600_000));

            for (String name : List.of("first", "second")) {
                MessageConsumer consumer = durable(node, name, "");
                assertThat(receive(consumer, 21)).isEqualTo(range(0, 21));
                eventually(() -> assertThat(status(node, name).load().paging()).isFalse());
            }
            assertThat(receive(durable(node, "unpaged", "id = 20"), 1)).containsExactly(20);
        }
    }

    @Test
    void aFullHeapPagesSmallBacklogsTogether() throws Exception {
        Bounds bounds = Bounds.DEFAULT.withHeap(64 << 10).withMinFreeDisk(1);
        try (TestNode node = new TestNode(Backlog.node(data, bounds))) {
            durable(node, "low", "id < 50").close();
            durable(node, "all", "").close();
            durable(node, "none", "id < 0").close();
            publish(node, 0, 100);
            assertThat(status(node, "low").load().paging()).isTrue();
            assertThat(status(node, "none").load().paging()).isFalse();
        }
        try (TestNode node = new TestNode(Backlog.node(data, bounds))) {
            assertThat(receive(durable(node, "low", "id < 50"), 50)).isEqualTo(range(0, 50));
            assertThat(receive(durable(node, "all", ""), 100)).isEqualTo(range(0, 100));
            assertThat(drain(durable(node, "none", "id < 0"))).isEmpty();
        }
    }

    @Test
    void aLinkPagesAndSignalsStillPassIt() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            UnaryOperator<Node.Builder> common =
                    node -> node.schemas(TestNode.SHOP).bounds(Backlog.SMALL);
            grid.start("b", common);
            TestNode a = grid.start("a", node -> common.apply(node).peer(grid.address("b")));
            durable(grid.on("b"), "far", "").close();
            grid.stop("b");
            publish(a, 0, 20);
            eventually(() -> assertThat(data.resolve("a/paging")).isNotEmptyDirectory());
            publish(a, 20, 300);
            assertThat(pageBytes()).isGreaterThan(500_000);

            // This subscription can reach b only as a signal, which is queued while the link is paged.
            MessageConsumer near = a.subscribe(Backlog.TOPIC, "id = 999");
            TestNode b = grid.start("b");
            MessageConsumer far = durable(b, "far", "");
            assertThat(receive(far, 300)).isEqualTo(range(0, 300));
            grid.settle();
            b.publish(Backlog.TOPIC, TestNode.order(999));
            assertThat(receive(near, 1)).containsExactly(999);
        }
    }

    @Test
    void aSubscriptionMayEndWhileItsPageIsStillToBeWritten() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL).artemis("pageSyncTimeout", "1500000000"))) {
            durable(node, "leaving", "").close();
            node.publish(Backlog.TOPIC, Backlog.order(0, 40_000));
            FutureTask<Void> sending = new FutureTask<>(() -> {
                publish(node, 1, 2);
                return null;
            });
            new Thread(sending).start();
            eventually(() -> assertThat(status(node, "leaving").load().paging()).isTrue());

            node.session.unsubscribe("leaving");

            sending.get(20, TimeUnit.SECONDS);
            eventually(() -> assertThat(pageBytes()).isZero());
        }
    }

    /** Unlike {@code Files.walk}, this bears files that go while it looks. */
    private long pageBytes() {
        return pageBytes(data.toFile());
    }

    private static long pageBytes(File file) {
        File[] inside = file.listFiles();
        return inside != null
                ? Stream.of(inside).mapToLong(PagingTest::pageBytes).sum()
                : file.getName().endsWith(".page") ? file.length() : 0;
    }
}
