package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.TestNode.next;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.testing.Fixtures;

class QueriesTest {
    private static final String BIG = "SELECT id, customer FROM order WHERE id > 10";

    @TempDir
    Path data;

    private static void order(TestNode node, int id, String customer) throws JMSException {
        node.publish("events", Fixtures.order("id='" + id + "'", "<customer>" + customer + "</customer>"));
    }

    @Test
    void rowsGoToTheTopicAndTheStoreAndOutlastARestart() throws Exception {
        Node.Builder builder = Node.builder(data).schemas(TestNode.SHOP);
        try (TestNode node = new TestNode(builder)) {
            ContinuousQueries queries = node.node.queries();
            order(node, 11, "early");
            queries.putTable("customers", "customers.csv", "customer;town\r\nada;Bath\r\n".getBytes(UTF_8));
            queries.add("big", BIG);
            queries.add(
                    "towns",
                    "SELECT town, COUNT(*) AS orders FROM order JOIN customers USING (customer) GROUP BY town STORE last 1");
            MessageConsumer all = node.subscribe("queries.big", "");
            MessageConsumer filtered = node.subscribe("queries.#", "customer = 'bob' OR orders > 1");
            MessageConsumer events = node.subscribe("events", "");
            order(node, 1, "ada");
            order(node, 12, "bob");

            Message row = next(all);
            assertThat(row.getBody(String.class)).isEqualTo("{\"id\":12,\"customer\":\"bob\"}");
            assertThat(List.of(
                            row.getStringProperty("ob_channel"),
                            row.getStringProperty("ob_contentType"),
                            row.getLongProperty("id")))
                    .containsExactly("big", "application/json", 12L);
            assertThat(next(filtered).getStringProperty("ob_id")).isEqualTo(row.getStringProperty("ob_id"));
            assertThat(TestNode.ids(events)).containsExactly(1, 12);
            assertThat(TestNode.drain(filtered)).isEmpty();

            assertThatThrownBy(() -> node.publish("queries.big", "{}")).hasMessageContaining("only the node sends");
            assertThatThrownBy(() -> node.publish("events", "{\"@type\":\"QueryResult\",\"row\":\"{}\"}"))
                    .hasMessageContaining("only a node publishes");
            assertThatThrownBy(() -> node.session.createConsumer(node.session.createQueue("ontobus.queries.inbox")))
                    .hasMessageContaining("only the node");
            assertThatThrownBy(() -> queries.add("big", "SELECT id FROM order"))
                    .hasMessageContaining("another query has this name");
            assertThatThrownBy(() -> queries.removeTable("customers")).hasMessageContaining("query towns");
        }
        try (TestNode node = new TestNode(builder)) {
            order(node, 13, "ada");
            ContinuousQueries queries = node.node.queries();
            eventually(() -> assertThat(queries.results("towns")).containsExactly("{\"town\":\"Bath\",\"orders\":2}"));
            assertThat(queries.results("big"))
                    .containsExactly("{\"id\":12,\"customer\":\"bob\"}", "{\"id\":13,\"customer\":\"ada\"}");

            MessageConsumer late = node.subscribe("queries.*", "ob_start = 'active' AND id > 12");
            order(node, 14, "eve");
            Message stored = next(late);
            assertThat(stored.getBody(String.class)).isEqualTo("{\"id\":13,\"customer\":\"ada\"}");
            assertThat(stored.getBooleanProperty("ob_replayed")).isTrue();
            assertThat(TestNode.id(next(late))).isEqualTo(14);
            assertThat(TestNode.drain(late)).isEmpty();

            queries.remove("big");
            assertThatThrownBy(() -> queries.results("big"))
                    .hasMessageContaining("no such query")
                    .hasMessageContaining("towns");
            queries.add("big", BIG);
            assertThat(queries.results("big")).isEmpty();
        }
    }

    @Test
    void aQueryFollowsTheSchemasAndHoldsUpAChangeThatWouldBreakIt() throws Exception {
        try (TestNode node = new TestNode(Node.builder(data))) {
            Function<String, Review> push = turtle -> node.node.schemas().push(Push.of(Fixtures.schemas(turtle), ""));
            assertThat(push.apply("ex:Note a owl:Class . ex:text rdfs:domain ex:Note .")
                            .applied())
                    .isTrue();
            node.node.queries().add("notes", "SELECT text FROM Note");
            assertThat(push.apply(
                                    "ex:Note a owl:Class . ex:text rdfs:domain ex:Note . ex:Memo rdfs:subClassOf ex:Note .")
                            .applied())
                    .isTrue();
            node.publish("events.Memo", "{\"text\":\"hello\"}");

            eventually(() -> assertThat(node.node.queries().results("notes")).containsExactly("{\"text\":\"hello\"}"));
            assertThat(push.apply("ex:Note a owl:Class . ex:Memo rdfs:subClassOf ex:Note .")
                            .refusals())
                    .anyMatch(problem -> problem.message().startsWith("query notes: line 1, column 8"));
        }
    }

    @Test
    void aStoreThatIsWrittenAnewLosesNothing() throws Exception {
        Node.Builder builder = Node.builder(data).schemas(TestNode.SHOP);
        List<String> kept;
        try (TestNode node = new TestNode(builder)) {
            node.node.queries().add("last", "SELECT id, customer FROM order STORE last 3");
            for (int id = 1; id <= 60; id++) {
                order(node, id, "x".repeat(100_000));
            }
            eventually(() -> assertThat(node.node.queries().results("last"))
                    .last()
                    .asString()
                    .startsWith("{\"id\":60,"));
            kept = node.node.queries().results("last");
        }
        try (Stream<Path> files = Files.list(data.resolve("large-messages"));
                TestNode node = new TestNode(builder)) {
            assertThat(files.count()).isLessThan(40);
            assertThat(node.node.queries().results("last")).hasSize(3).isEqualTo(kept);
        }
    }

    @Test
    void aChainFindsABuddyTwoHopsAwayAndRelaysAnOverloadedSource() throws Exception {
        Conduct conduct = Conduct.USUAL.with(new Relief.Terms(Relief.Strategy.ISO_PEER, 20, 10));
        try (TestGrid grid = new TestGrid(data)) {
            UnaryOperator<Node.Builder> common = node ->
                    node.schemas(TestNode.SHOP).registrar("a").chain(true).queries(conduct);
            TestNode a = grid.start("a", common);
            TestNode b = grid.start("b", node -> common.apply(node).peer(grid.address("a")));
            TestNode c = grid.start("c", node -> common.apply(node).peer(grid.address("b")));
            grid.settle();
            c.node.queries().add("big", BIG + " STORE = 1 hour");
            assertThat(a.node.queries()
                            .add("bigger", "SELECT id FROM order WHERE id > 20 STORE = 1 hour")
                            .node())
                    .isEqualTo("c");
            assertThat(a.node.queries()
                            .add(new ContinuousQueries.Add("own", BIG + " STORE = 1 hour", false, true))
                            .node())
                    .isEqualTo("a");
            assertThat(b.node.queries().explain("bigger").members()).containsExactly("big", "bigger");
            MessageConsumer rows = b.subscribe("queries.own", "");

            AtomicInteger last = new AtomicInteger(100);
            Supplier<Streams.Status> source =
                    () -> b.node.queries().list().nodes().get(1).streams();
            eventually(() -> {
                for (int i = 0; i < 10; i++) {
                    order(b, last.incrementAndGet(), "c");
                }
                assertThat(b.node.queries().list().nodes())
                        .anyMatch(node -> node.streams().relayed() > 20);
            });
            assertThat(source.get().relays()).hasSize(1);
            eventually(() -> assertThat(source.get().relays()).isEmpty());
            order(b, last.incrementAndGet(), "c");

            List<Integer> ids = IntStream.rangeClosed(101, last.get()).boxed().toList();
            assertThat(TestGrid.receive(rows, ids.size())).isEqualTo(ids);
            eventually(() -> assertThat(a.node.queries().results("bigger"))
                    .isEqualTo(ids.stream().map(id -> "{\"id\":" + id + "}").toList()));
            assertThat(TestNode.drain(rows)).isEmpty();
            assertThat(TestGrid.receive(a.subscribe("queries.big", "ob_start = 'active'"), ids.size()))
                    .isEqualTo(ids);
            eventually(() -> assertThat(source.get().backlog()).isZero());
        }
    }
}
