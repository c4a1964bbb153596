package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestGrid.eventually;
import static org.ontobus.broker.TestGrid.receive;
import static org.ontobus.broker.TestNode.next;
import static org.ontobus.broker.TestNode.order;

import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Review;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class GridLogTest {
    private static final String MEMO = "{\"@type\": \"Memo\"}";

    @TempDir
    Path data;

    @Test
    void aTypeAddedAnywhereReachesNodesThatWereDownOrAreNew() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, true)) {
            grid.stop("c");
            assertThat(grid.on("b").node.schemas().push(memo("")).applied()).isTrue();
            MessageConsumer consumer = grid.on("a").subscribe("events.Memo", null);

            grid.start("c").publish("events", MEMO);
            grid.start("d", node -> node.chain(true).peer(grid.address("c"))).publish("events", MEMO);

            assertThat(next(consumer).getStringProperty("ob_type")).isEqualTo("Memo");
            assertThat(next(consumer).getStringProperty("ob_type")).isEqualTo("Memo");
            grid.settle();
            assertThat(grid.status("d").nodes())
                    .hasSize(4)
                    .allMatch(node -> node.member()
                            && node.ontology()
                                    .equals(grid.on("a").node.ontology().version()));
        }
    }

    @Test
    void ofTwoOwnersWhoDefineOneTypeAtOnceOneWins() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            List<CompletableFuture<Review>> pushes = Stream.of("b", "c")
                    .map(name -> CompletableFuture.supplyAsync(
                            () -> grid.on(name).node.schemas().push(memo(name)), work -> new Thread(work).start()))
                    .toList();

            List<Review> reviews = pushes.stream().map(CompletableFuture::join).toList();
            assertThat(reviews).filteredOn(Review::applied).hasSize(1);
            assertThat(reviews).flatMap(Review::refusals).anyMatch(each -> each.code() == Code.NOT_OWNER);
            assertThat(Stream.of("a", "b", "c")
                            .map(name -> grid.on(name).node.schemas().catalog())
                            .distinct())
                    .hasSize(1);
        }
    }

    @Test
    void withoutTheRegistrarChangesAreRefusedAndEventsFlow() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            grid.stop("a");
            eventually(() -> assertThat(grid.seen("b", "a").reachable()).isFalse());
            assertThatThrownBy(() -> grid.on("b").node.schemas().push(memo("")))
                    .hasMessageContaining("the registrar a is unreachable");
            MessageConsumer consumer = grid.on("c").subscribe("events", null);
            grid.on("b").publish("events", order(1));
            assertThat(receive(consumer, 1)).containsExactly(1);

            assertThatThrownBy(() -> grid.on("c").node.members().moveRegistrar("b", false))
                    .hasMessageContaining("unreachable");
            grid.on("c").node.members().moveRegistrar("b", true);
            assertThat(grid.on("c").node.schemas().push(memo("")).applied()).isTrue();

            assertThat(grid.start("a").node.ontology().type("Memo")).isNotNull();
            assertThat(grid.status("a").registrar()).isEqualTo("b");
            assertThat(grid.status("a").warnings()).anyMatch(each -> each.contains("but the registrar is b"));
            grid.on("a").node.members().moveRegistrar("c", false);
            assertThat(grid.status("b").registrar()).isEqualTo("c");
        }
    }

    @Test
    void aRestoredRegistrarThatNumbersAnotherChangeAlikeIsARival() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a"));
            grid.start("b", node -> node.peer(grid.address("a")));
            grid.stop("a");
            try (Stream<Path> files = Files.walk(data.resolve("a"))) {
                for (Path file : files.toList()) {
                    Files.copy(
                            file, data.resolve("copy").resolve(data.resolve("a").relativize(file)));
                }
            }
            assertThat(grid.start("a").node.schemas().push(memo("first")).applied())
                    .isTrue();
            String first = grid.on("b").node.ontology().version();
            grid.stop("a");
            grid.stop("b");
            Files.move(data.resolve("a"), data.resolve("lost"));
            Files.move(data.resolve("copy"), data.resolve("a"));
            assertThat(grid.start("a").node.schemas().push(memo("second")).applied())
                    .isTrue();

            grid.start("b");
            grid.settle();
            assertThat(grid.status("b").warnings()).anyMatch(each -> each.contains("two logs"));
            assertThatThrownBy(() -> grid.on("a").node.schemas().push(memo("third")))
                    .hasMessageContaining("two logs");

            grid.on("a").node.members().moveRegistrar("b", true);
            assertThat(grid.on("a").node.ontology().version()).isEqualTo(first);
            assertThat(grid.on("b").node.ontology().version()).isEqualTo(first);
            try (Stream<Path> files = Files.list(data.resolve("a"))) {
                assertThat(files).anyMatch(file -> file.getFileName().toString().startsWith("set-aside-"));
            }
        }
    }

    @Test
    void nodesSayWhenNoRegistrarIsNamedOrTheirSchemasDiffer() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            grid.start("b", node -> node.peer(grid.address("a")));
            grid.start("a", node -> node.schemas(TestNode.SHOP));
            grid.settle();

            assertThat(grid.status("a").warnings()).anyMatch(each -> each.contains("different --schemas than b"));
            assertThatThrownBy(() -> grid.on("a").node.schemas().push(memo("")))
                    .hasMessageContaining("the grid has no registrar");
            assertThatThrownBy(() -> grid.on("b").publish("events", MEMO)).hasMessageContaining("[unknown-type]");

            grid.on("b").node.members().moveRegistrar("a", false);
            assertThat(grid.on("b").node.ontology().type("order")).isNotNull();
            assertThat(grid.status("b").warnings()).isEmpty();
        }
    }

    @Test
    void retiringANodeFreesItsBacklogAndEndsItsSends() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            Session session = grid.on("c").session;
            session.createDurableConsumer(session.createTopic("events"), "all").close();
            grid.on("c").publish("events", order(7));
            assertThatThrownBy(() -> grid.on("b").node.members().retire("c")).hasMessageContaining("c is running");
            grid.stop("c");
            grid.stop("b");
            grid.start("b", node -> node.stuckAfter(Duration.ofMillis(1))).publish("events", order(1));
            eventually(() -> assertThat(grid.link("b", "c").stuck()).isTrue());
            assertThat(grid.on("b").node.status().healthy()).isFalse();

            grid.on("b").node.members().retire("c");

            eventually(() -> assertThat(grid.status("b").links()).hasSize(1));
            assertThat(grid.status("b").unwanted()).isEqualTo(1);
            assertThat(grid.on("b").node.status().healthy()).isTrue();
            grid.start("c");
            assertThat(grid.status("c").warnings()).anyMatch(each -> each.contains("empty data folder"));
            assertThat(grid.on("c").node.status().healthy()).isFalse();
            assertThatThrownBy(() -> grid.on("c").publish("events", order(2))).hasMessageContaining("[retired]");
            assertThat(grid.status("b").nodes()).hasSize(2);

            grid.close();
            TestNode alone = grid.start("c");
            assertThatThrownBy(() -> alone.publish("events", order(3))).hasMessageContaining("the node c is retired");
            assertThat(TestNode.ids(alone.session.createDurableConsumer(alone.session.createTopic("events"), "all")))
                    .containsExactly(7);
        }
    }

    @Test
    void eventsThatWaitedForARetiredNodeGoToAnotherPartOfTheirSubscription() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, false)) {
            Session onC = grid.on("c").session;
            onC.createSharedDurableConsumer(onC.createTopic("events"), "work").close();
            grid.stop("c");
            grid.on("a").publish("events", order(1));
            Session onB = grid.on("b").session;
            MessageConsumer consumer = onB.createSharedDurableConsumer(onB.createTopic("events"), "work");
            eventually(() -> assertThat(grid.seen("a", "c").reachable()).isFalse());

            grid.on("a").node.members().retire("c");

            assertThat(receive(consumer, 1)).containsExactly(1);
        }
    }

    @Test
    void eventsThatWaitedForARetiredMiddleNodeTakeTheNewWay() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, true)) {
            Session session = grid.on("c").session;
            MessageConsumer consumer = session.createDurableConsumer(session.createTopic("events"), "all");
            grid.stop("b");
            grid.on("a").publish("events", order(1));
            eventually(() -> assertThat(grid.seen("a", "b").reachable()).isFalse());
            grid.on("a").node.members().retire("b");

            grid.start("d", node -> node.chain(true).peer(grid.address("a")).peer(grid.address("c")));

            assertThat(receive(consumer, 1)).containsExactly(1);
        }
    }

    @Test
    void aRuleRunsInOnePlaceAndSeesEveryNodesEvents() throws Exception {
        try (TestGrid grid = TestGrid.ofThree(data, true)) {
            RuleFile rule = new RuleFile(
                    "third.epl",
                    "@Volatile insert into Third select count(*) as id from `order` having count(*) % 3 = 0");
            grid.on("b").node.rules().add(new AddRules(List.of(rule), false, false, List.of("c"), List.of()));
            MessageConsumer consumer = grid.on("a").subscribe("events.Third", null);
            for (String name : List.of("a", "b", "c")) {
                grid.on(name).publish("events", order(1));
                grid.settle();
            }

            assertThat(receive(consumer, 1)).containsExactly(3);
            assertThat(grid.crossings()).isEqualTo(Map.of("a>b", 1L, "b>c", 2L, "c>b", 1L, "b>a", 1L));
        }
    }

    private static Push memo(String owner) {
        Schemas schemas = Fixtures.schemas("ex:Memo a owl:Class . ex:by" + owner + " rdfs:domain ex:Memo .");
        return Push.of(
                new Schemas(List.of(
                        new SchemaFile("memo.ttl", schemas.files().get(0).text()))),
                owner);
    }
}
