package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.order;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class WaitingTest {
    @TempDir
    Path data;

    @Test
    void anEventThatOutrunsItsTypeWaitsAcrossARestart() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            durable(grid.on("b")).close();
            grid.stop("b");
            push(grid.on("a"));
            grid.stop("a");
            grid.stop("c");

            TestNode b = grid.start("b");
            send(b.session, "events", 1, memo(0));
            send(b.session, "events", 2, "{\"@type\": \"Mmeo\"}");
            send(b.session, "events", 3, order(3));
            send(b.session, "events.Memo.eu", 4, memo(600_000));
            assertThatThrownBy(() -> b.publish("events", "{")).hasMessageContaining("[malformed]");
            Session transacted = b.connect("", "bulk").createSession(Session.SESSION_TRANSACTED);
            send(transacted, "events", -1, memo(0));
            transacted.rollback();
            for (int number = 5; number < 500; number++) {
                send(transacted, "events", number, memo(0));
            }
            transacted.commit();
            assertThat(numbers(durable(b), 1)).as("a known type passes").containsExactly(3);
            assertThatThrownBy(() -> b.session.createConsumer(b.session.createQueue("ontobus.waiting")))
                    .hasMessageContaining("only the node");
            grid.stop("b");

            TestNode again = grid.start("b");
            assertThat(grid.status("b").waiting()).isEqualTo(498);
            Session open = again.connect("", "bulk").createSession(Session.SESSION_TRANSACTED);
            send(open, "events", 501, memo(0));
            grid.start("c");
            eventually(() -> assertThat(again.node.ontology().version())
                    .isEqualTo(grid.on("c").node.ontology().version()));
            send(again.session, "events", 500, memo(0));
            send(open, "events", 502, memo(0));
            open.commit();
            send(open, "events", 503, memo(0));
            open.commit();

            MessageConsumer consumer = durable(again);
            Message first = next(consumer);
            assertThat(first.getIntProperty("number")).isEqualTo(1);
            assertThat(first.getStringProperty("ob_type")).isEqualTo("Memo");
            assertThat(first.propertyExists("ob_connection")).isFalse();
            assertThat(numbers(consumer, 500)).isEqualTo(Backlog.range(4, 504));
            assertThat(grid.status("b").waiting())
                    .as("only the registrar can deny a type")
                    .isOne();

            grid.start("a");
            MessageConsumer rejects = again.rejected();
            assertThat(next(rejects).getStringProperty("ob_errorCode")).isEqualTo("malformed");
            Message rejected = next(rejects);
            assertThat(rejected.getBody(String.class)).contains("Mmeo");
            assertThat(rejected.getStringProperty("ob_errorCode")).isEqualTo("unknown-type");
            assertThat(rejected.getStringProperty("ob_topic")).isEqualTo("events");
            assertThat(rejected.getStringProperty("ob_publisher")).isEqualTo("tester");
            assertThat(grid.status("b").waiting()).isZero();
            assertThat(TestNode.drain(consumer)).isEmpty();
            for (String name : List.of("a", "b")) {
                assertThatThrownBy(() -> grid.on(name).publish("events.Mmeo", memo(0)))
                        .hasMessageContaining("[unknown-type]");
            }
        }
    }

    @Test
    void aNewNodeKeepsEventsForItsFirstLogUpToItsLimit() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            MessageConsumer made = durable(grid.start("a", node -> node.registrar("a")));
            made.close();
            push(grid.on("a"));
            RuleFile rule = new RuleFile(
                    "pair.epl", "@Volatile insert into Pair select count(*) as id from Memo having count(*) = 2");
            grid.on("a").node.rules().add(AddRules.of(List.of(rule)));
            grid.stop("a");
            Meddler meddler = new Meddler();
            TestNode b = grid.start(
                    "b",
                    node -> node.peer(grid.address("a"))
                            .bounds(Bounds.DEFAULT.withWaiting(16 << 10))
                            .transport(meddler::around));

            send(b.session, "events", 1, memo(5000));
            send(b.session, "events", 2, memo(5000));
            assertThatThrownBy(() -> send(b.session, "events", 3, memo(0)))
                    .hasMessageContaining(
                            "wait for their type's definition on the node b is full, at 16 KiB [waiting-full]");

            // The rule starts later than the type, by more than the 3 seconds for which a node waits to catch up.
            CompletableFuture<List<String>> warnings = new CompletableFuture<>();
            CompletableFuture<Throwable> refusal = new CompletableFuture<>();
            meddler.before = call -> {
                if (b.node.ontology().type("Memo") != null) {
                    meddler.before = later -> {};
                    warnings.complete(grid.status("b").warnings());
                    refusal.complete(catchThrowable(() -> b.node.members().retire("c")));
                    new CompletableFuture<>()
                            .completeOnTimeout("", 3300, TimeUnit.MILLISECONDS)
                            .join();
                }
            };
            MessageConsumer consumer = durable(grid.start("a"));
            assertThat(List.of(next(consumer), next(consumer), next(consumer)))
                    .as("the rule that came with their type has seen both")
                    .map(message -> message.propertyExists("number")
                            ? "memo " + message.getIntProperty("number")
                            : message.getStringProperty("ob_type"))
                    .containsExactly("memo 1", "memo 2", "Pair");
            assertThat(warnings.getNow(null))
                    .as("while it takes the log")
                    .noneMatch(each -> each.contains("no registrar"));
            assertThat(refusal.getNow(null)).hasMessageContaining("still taking the grid's log");
        }
    }

    private static void push(TestNode node) {
        Schemas memo = Fixtures.schemas("ex:Memo a owl:Class . ex:words rdfs:domain ex:Memo .");
        Schemas named = new Schemas(
                List.of(new SchemaFile("memo.ttl", memo.files().get(0).text())));
        assertThat(node.node.schemas().push(Push.of(named, "")).applied()).isTrue();
    }

    private static String memo(int characters) {
        return "{\"@type\": \"Memo\", \"words\": \"m" + "m".repeat(characters) + "\"}";
    }

    private static MessageConsumer durable(TestNode node) throws JMSException {
        return node.session.createSharedDurableConsumer(node.session.createTopic("events"), "all");
    }

    private static void send(Session session, String topic, int number, String text) throws JMSException {
        Message message = session.createTextMessage(text);
        message.setIntProperty("number", number);
        TestNode.send(session, topic, message);
    }

    private static List<Integer> numbers(MessageConsumer consumer, int count) throws JMSException {
        List<Integer> numbers = new ArrayList<>();
        while (numbers.size() < count) {
            numbers.add(next(consumer).getIntProperty("number"));
        }
        return numbers;
    }
}
