package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerInternal;
import org.apache.activemq.artemis.core.client.impl.ClientSessionImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.grid.Endpoint;

/** A pair in this process, stopped cleanly. Kills are tested with the command. */
class FailoverTest {
    private static final String HA = "?ha=true&reconnectAttempts=-1&retryInterval=50";

    @TempDir
    Path data;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    /** A node that may still be standing by. */
    private final class Starting {
        final CompletableFuture<String> standby = new CompletableFuture<>();
        final CompletableFuture<Node> node = new CompletableFuture<>();
        final Thread thread;

        Starting(Node.Builder builder) throws Exception {
            thread = new Thread(() -> {
                try {
                    node.complete(builder.onStandby(standby::complete).start());
                } catch (RuntimeException e) {
                    node.completeExceptionally(e);
                    standby.completeExceptionally(e);
                }
            });
            thread.start();
            opened.addLast(() -> {
                thread.interrupt();
                thread.join();
                node.thenAccept(Node::close).exceptionally(e -> null).join();
            });
            standby.get(30, TimeUnit.SECONDS);
        }

        Node serving() throws Exception {
            return node.get(30, TimeUnit.SECONDS);
        }
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void clientsFollowToTheBackupAndBackWithEveryKindOfSubscription() throws Exception {
        Node primary = start(node().name("a").schemas(TestNode.SHOP));
        Session session = connect(primary.url() + HA, "ha");
        Topic sales = session.createTopic("events.Sale");
        List<MessageConsumer> consumers = List.of(
                session.createConsumer(sales, "id > 1"),
                session.createConsumer(sales, "XPATH '/*[@id > 1]'"),
                session.createSharedConsumer(sales, "shared", "id > 1"),
                session.createDurableConsumer(sales, "durable", "id > 1", false),
                session.createSharedDurableConsumer(sales, "both", "id > 1"));
        session.createDurableConsumer(sales, "away").close();
        publish(session, 0);
        Starting backup = new Starting(node().backup(true));
        assertThat(backup.node).isNotDone();

        primary.close();
        awaitConsumers(backup.serving(), 6);
        publish(session, 1, 2);
        for (MessageConsumer consumer : consumers) {
            assertThat(TestGrid.receive(consumer, 1)).containsExactly(2);
        }
        assertThat(backup.serving().status().grid().nodes().get(0).name()).isEqualTo("a");

        Starting again = new Starting(node().name("a"));
        assertThat(again.node).isNotDone();
        backup.serving().close();
        awaitConsumers(again.serving(), 6);
        publish(session, 3);
        for (MessageConsumer consumer : consumers) {
            assertThat(TestGrid.receive(consumer, 1)).containsExactly(3);
        }
        assertThat(TestGrid.receive(session.createDurableConsumer(sales, "away"), 4))
                .containsExactly(0, 1, 2, 3);
    }

    @Test
    void theGridFindsTheBackupWhichIsThenTheRegistrar() throws Exception {
        TestGrid grid = new TestGrid(data);
        opened.push(grid);
        Endpoint standby = Endpoint.parse(grid.address("standby"));
        grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a").peer(standby.toString()));
        grid.start("b", node -> node.peer(grid.address("a")).peer(standby.toString()));
        assertThat(grid.link("b", standby.toString()).connected()).isFalse();
        Topic sales = grid.on("a").session.createTopic("events.Sale");
        grid.on("a").session.createDurableConsumer(sales, "kept").close();
        Starting backup = new Starting(node().backup(true).port(standby.port()));
        TestGrid.eventually(() -> assertThat(grid.link("b", "a").address()).contains(standby.toString()));
        assertThat(grid.status("b").links()).extracting(link -> link.to()).containsExactly("a");
        assertThat(grid.status("a").links()).extracting(link -> link.to()).containsExactly("b");

        grid.stop("a");
        grid.on("b").publish("events", TestNode.order(1));
        TestNode second = new TestNode(backup.serving());
        opened.push(second);
        MessageConsumer kept = second.session.createDurableConsumer(sales, "kept");
        assertThat(TestGrid.receive(kept, 1)).containsExactly(1);

        grid.stop("b");
        grid.start("b").publish("events", TestNode.order(2));
        assertThat(TestGrid.receive(kept, 1)).containsExactly(2);
        MessageConsumer onB = grid.on("b").subscribe("events.Sale", "");
        second.publish("events", TestNode.order(3));
        assertThat(TestGrid.receive(onB, 1)).containsExactly(3);
        assertThat(grid.on("b").node.members().moveRegistrar("b", false).change())
                .isEqualTo("b becomes the registrar");
        assertThat(second.node.members().charter().orElseThrow().members())
                .extracting(member -> member.name())
                .containsExactly("a", "b");
    }

    @Test
    void whatABrokenConnectionHeldComesAfterNewerEventsAsARedelivery() throws Exception {
        Node node = start(node().schemas(TestNode.SHOP));
        Relay relay = new Relay();
        opened.addLast(relay);
        String address = node.url().substring("tcp://".length());
        relay.to(address);
        Session publisher = connect(node.url(), "publisher");
        Session session = connect("tcp://" + relay.address() + "?reconnectAttempts=-1&retryInterval=50", "subscriber");
        MessageConsumer kept = session.createDurableConsumer(session.createTopic("events.Sale"), "kept");
        publish(publisher, 1);
        TestGrid.eventually(() -> assertThat(buffered(session)).isOne());

        relay.strand();
        TestGrid.eventually(() -> assertThat(buffered(session)).isZero());
        // The old connection and the new one take turns, once that has started.
        Message newer = null;
        for (int id = 2; newer == null; id++) {
            assertThat(id).isLessThan(200);
            publish(publisher, id);
            newer = kept.receive(100);
        }
        relay.to(address);
        Message older = TestNode.next(kept);
        while (TestNode.id(older) != 1) {
            older = TestNode.next(kept);
        }

        assertThat(TestNode.id(newer)).isGreaterThan(1);
        assertThat(newer.getJMSRedelivered()).isFalse();
        assertThat(older.getJMSRedelivered()).isTrue();
    }

    @Test
    void aBackupWaitsForItsFirstPrimaryAndAThirdNodeIsRefused() throws Exception {
        Starting backup = new Starting(node().backup(true));
        Node primary = start(node());

        assertThatThrownBy(node()::start).hasMessageContaining("in use by another node");
        assertThatThrownBy(node().backup(true)::start).hasMessageContaining("has a backup already");
        assertThat(backup.node).isNotDone();
        primary.close();
        backup.serving();
        assertThatThrownBy(node().resetSchemas(true)::start).hasMessageContaining("cannot reset");
        Starting again = new Starting(node());
        assertThatThrownBy(node()::start).hasMessageContaining("in use by another node");

        again.thread.interrupt();
        assertThatThrownBy(again::serving).isInstanceOf(CancellationException.class);
        assertThat(backup.serving().status().healthy()).isTrue();
        backup.serving().close();
        assertThat(start(node()).status().healthy()).isTrue();
    }

    @Test
    void aNodeThatStandsByIsAliveButNotReady() throws Exception {
        int port = Ports.free();
        Node primary = start(node().httpPort(Ports.free()));
        Starting backup = new Starting(node().backup(true).httpPort(port));

        TestGrid.eventually(() -> assertThat(ask(port, "/health/live")).startsWith("200"));
        for (String path : List.of("/health/ready", "/health", "/", "/console/", "/status")) {
            assertThat(ask(port, path)).startsWith("503").contains("stands by");
        }
        primary.close();
        backup.serving();
        assertThat(ask(port, "/health/ready")).startsWith("200");

        Starting onTheSamePort = new Starting(node().httpPort(port));
        assertThat(ask(port, "/health/ready")).startsWith("200");
        backup.serving().close();
        onTheSamePort.serving();
        assertThat(ask(port, "/health/ready")).startsWith("200");
    }

    @Test
    void anInterruptedBackupLeavesThePrimaryServing() throws Exception {
        Node primary = start(node());
        Starting backup = new Starting(node().backup(true));

        backup.thread.interrupt();

        assertThatThrownBy(backup::serving).isInstanceOf(CancellationException.class);
        assertThat(primary.status().healthy()).isTrue();
        assertThat(new Starting(node().backup(true)).node).isNotDone();
    }

    private static String ask(int port, String path) {
        try {
            HttpResponse<String> answer = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            return answer.statusCode() + " " + answer.body();
        } catch (IOException | InterruptedException e) {
            return e.toString();
        }
    }

    private Node.Builder node() {
        return Node.builder(data.resolve("a")).port(0).httpPort(0);
    }

    private Node start(Node.Builder builder) {
        Node node = builder.start();
        opened.addLast(node);
        return node;
    }

    private Session connect(String url, String clientId) throws JMSException {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);
        opened.push(factory);
        Connection connection = factory.createConnection();
        opened.push(connection);
        connection.setClientID(clientId);
        connection.start();
        return connection.createSession();
    }

    /** How many events the client holds for its application. */
    private static int buffered(Session session) {
        return ((ClientSessionImpl) ((ActiveMQSession) session).getCoreSession())
                .cloneConsumers().stream()
                        .mapToInt(ClientConsumerInternal::getBufferSize)
                        .sum();
    }

    private static void awaitConsumers(Node node, int subscriptions) {
        TestGrid.eventually(() -> assertThat(node.status().subscriptions()).hasSize(subscriptions));
    }

    private static void publish(Session session, int... ids) throws JMSException {
        for (int id : ids) {
            TestNode.send(session, "events", session.createTextMessage(TestNode.order(id)));
        }
    }
}
