package org.ontobus.correlation.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.correlation.queries.Stocks.quote;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.placing.Search;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

class BuddiesTest {
    private static final Conduct USUAL = Conduct.USUAL.takingOverAfter(Duration.ofSeconds(3));
    private static final String ORANGES = "SELECT symbol, volume FROM Stock WHERE symbol = 'ORA'";
    private static final String SUNS = "SELECT symbol, price FROM Stock WHERE symbol = 'SUN'";
    private static final String UNLIKE = "SELECT high FROM Stock WHERE price > 100";

    @Test
    void aQueryGoesToTheNodeThatRunsASimilarOneOrElseStays() {
        try (SimulatedGrid grid = new SimulatedGrid(1, false, List.of(USUAL, USUAL, USUAL.with(Conduct.Help.SELF)))) {
            grid.on('a').add("oranges", ORANGES);
            grid.on('b').add("suns", SUNS);
            grid.on('b').add("unlike", UNLIKE);
            grid.on('c').add("own", SUNS);

            assertThat(Stream.of("oranges", "suns", "unlike", "own")
                            .map(query -> grid.on('c').hostOf(query).name))
                    .containsExactly("a", "a", "b", "c");
            assertThat(grid.on('a').host.reports().explain("suns").members()).containsExactly("oranges", "suns");
            assertThat(grid.on('a').host.reports().explain("suns").merged())
                    .isEqualTo("SELECT price, symbol, volume FROM Stock WHERE symbol = X");
        }
    }

    @Test
    void aSearchGoesNoFurtherThanItsTtlAndOutwaitsNoSilentNode() {
        try (SimulatedGrid grid = new SimulatedGrid(1, true, Collections.nCopies(6, USUAL))) {
            grid.on('a').add("oranges", ORANGES);
            grid.on('f').await(host -> host.add("far", SUNS, false, false));
            assertThat(grid.on('a').hostOf("far").name).isEqualTo("f");
            grid.on('f').await(host -> host.remove("far"));
            grid.run(200);

            grid.on('e').add("near", SUNS);
            assertThat(grid.on('a').hostOf("near").name).isEqualTo("a");

            grid.loss = 1;
            grid.on('b').add("unheard", SUNS);
            assertThat(grid.on('a').hostOf("unheard").name).isEqualTo("b");
        }
    }

    @Test
    void aWeakNodeRunsAQueryOnlyWhileNoOtherCan() {
        try (SimulatedGrid grid = new SimulatedGrid(1, false, List.of(USUAL.with(Conduct.Help.WEAK), USUAL))) {
            grid.on('a').add("unlike", UNLIKE);
            assertThat(grid.on('a').hostOf("unlike").name).isEqualTo("b");

            grid.on('b').crash();
            grid.run(5000);
            assertThat(grid.on('a').hostOf("unlike").name).isEqualTo("a");

            grid.on('b').start();
            grid.run(2000);
            assertThat(grid.on('a').hostOf("unlike").name).isEqualTo("b");
            String refusal = grid.on('b').await(host -> host.handOff("a"));
            assertThat(refusal).contains("it is weak");
        }
    }

    @Test
    void aDeadBuddysQueriesMoveWithoutAGapAndItsRowsFollowWhenItIsBack() {
        try (SimulatedGrid grid = new SimulatedGrid(3, USUAL)) {
            grid.on('b').add("suns", SUNS);
            grid.on('a').add("oranges", ORANGES);
            grid.on('b').add("removed", UNLIKE);
            grid.on('c').publish(quote("ORA", 1, 1));
            grid.run(1000);

            grid.on('b').crash();
            grid.on('c').publish(quote("ORA", 1, 2));
            grid.on('c').await(host -> host.remove("removed"));
            grid.run(5000);
            assertThat(grid.on('c').hostOf("oranges").name).isEqualTo("a");
            assertThat(grid.on('c').hostOf("suns").up).isTrue();
            assertThat(grid.on('c').stored("oranges"))
                    .singleElement()
                    .asString()
                    .endsWith("2}");

            grid.run(70_000);
            grid.on('b').start();
            grid.run(2000);
            assertThat(grid.on('b').stored("oranges")).hasSize(2).isEqualTo(grid.topics.get("oranges"));
            assertThat(grid.on('b').host.reports().here().queries()).isEmpty();
            assertThat(grid.on('b').host.reports().posted())
                    .extracting(Reports.QueryStatus::name)
                    .containsExactlyInAnyOrder("oranges", "suns");
        }
    }

    @Test
    void aTableReachesNodesThatWereAwayAndIsReplacedUnderItsQueries() {
        try (SimulatedGrid grid = new SimulatedGrid(2, USUAL)) {
            grid.on('b').crash();
            grid.on('a').await(host -> host.putTable("companies", Stocks.table("symbol,name\nORA,Orange")));
            grid.on('b').start();
            grid.run(3000);
            grid.on('b').add("names", "SELECT name FROM Stock JOIN companies USING (symbol)");
            grid.on('a').publish(quote("ORA", 1, 1));
            grid.run(500);
            grid.on('a').await(host -> host.putTable("companies", Stocks.table("name;symbol\nLemon;ORA")));
            grid.on('a').publish(quote("ORA", 1, 1));
            grid.run(500);

            assertThat(grid.topics.get("names"))
                    .map(row -> row.substring(48))
                    .containsExactly("{\"name\":\"Orange\"}", "{\"name\":\"Lemon\"}");
            assertThat(Fixtures.refusal(() -> grid.on('a')
                                    .await(host -> host.putTable("companies", Stocks.table("symbol,title\nORA,x"))))
                            .toString())
                    .startsWith("query names:1:8: this would break the query");
        }
    }

    @Test
    void aSlowNodeGetsManyQueriesInTurnsAndIsNotTakenForSilent() {
        try (SimulatedGrid grid = new SimulatedGrid(2, USUAL)) {
            for (int i = 0; i < 500; i++) {
                var unused = grid.on('a').host.add("q" + i, ORANGES, false, true);
            }
            grid.on('b').slowness = 16_000;
            CompletableFuture<String> refusal = grid.on('a').host.handOff("b");

            grid.run(17_000);
            assertThat(grid.on('b').host.reports().here().queries()).hasSize(400);
            grid.run(17_000);
            assertThat(refusal).isCompletedWithValue("");
            assertThat(grid.on('b').host.reports().here().queries()).hasSize(500);
        }
    }

    @Test
    void aSourceThatMissedAHandOffKeepsItsEventsUntilItHearsWhoHasTheQuery() {
        try (SimulatedGrid grid = new SimulatedGrid(3, Conduct.USUAL)) {
            SimulatedGrid.Member source = grid.on('c');
            grid.on('a').add("oranges", ORANGES);
            grid.on('a').add("removed", UNLIKE);
            source.cutFrom(grid.on('a'));
            source.cutFrom(grid.on('b'));
            source.publish(quote("ORA", 1, 1));
            grid.on('a').await(host -> host.handOff("b"));

            source.linkTo(grid.on('a'));
            grid.run(5000);
            source.publish(quote("ORA", 1, 2));
            source.linkTo(grid.on('b'));
            grid.run(3000);
            assertThat(source.stored("oranges")).hasSize(2).isEqualTo(grid.topics.get("oranges"));
            assertThat(source.streams().backlog()).isZero();

            source.crash();
            grid.on('a').await(host -> host.remove("removed"));
            grid.run(62_000);
            source.start();
            grid.run(2100);
            assertThat(source.host.reports().posted())
                    .extracting(Reports.QueryStatus::name)
                    .containsExactly("oranges");
        }
    }

    @Test
    void openIntervalsAndGroupsShareOneRoomAndWhatIsLeftOutStaysCounted() {
        Conduct cramped = new Conduct(
                Conduct.Help.SELF, USUAL.reach(), USUAL.policy(), USUAL.takeOverAfter(), USUAL.relief(), 20_000);
        try (SimulatedGrid grid = new SimulatedGrid(1, cramped)) {
            SimulatedGrid.Member node = grid.on('a');
            node.add("held", "SELECT volume FROM Stock EVERY 1s");
            node.add("groups", "SELECT volume, COUNT(*) FROM Stock GROUP BY volume EVERY 1s");
            node.add("few", "SELECT volume FROM Stock WHERE volume >= 195 EVERY 1s");
            for (int interval = 1; interval <= 2; interval++) {
                IntStream.range(0, 200).forEach(volume -> node.publish(quote("ORA", 1, volume)));
                node.await(host -> host.putTable("companies", Stocks.TABLES.get("companies")));
                grid.run(1500);

                assertThat(grid.topics.get("few")).hasSize(5 * interval);
                for (String query : List.of("held", "groups")) {
                    Reports.QueryStatus status = node.host.reports().status(query);
                    assertThat(status.rows()).isBetween(20L * interval, 100L * interval);
                    assertThat(status.rows() + status.errors()).isEqualTo(200L * interval);
                    assertThat(status.problem()).contains("more than");
                }
            }
        }
    }

    @Test
    void aTableIsNotReplacedByOneWithWordsWhereAQueryNeedsNumbers() {
        try (SimulatedGrid grid = new SimulatedGrid(1, USUAL)) {
            SimulatedGrid.Member node = grid.on('a');
            node.await(host -> host.putTable("companies", Stocks.table("symbol,staff\nORA,900\nSUN,#N/A")));
            node.add("large", "SELECT symbol FROM Stock JOIN Companies USING (symbol) WHERE staff > 100");

            assertThat(Fixtures.refusal(() -> node.await(host ->
                                    host.putTable("companies", Stocks.table("symbol,staff\nORA,900\nSUN,many"))))
                            .toString())
                    .contains("query large", "staff is used as a number", "many");
            node.publish(quote("ORA", 1, 1));
            grid.run(100);
            assertThat(node.stored("large")).hasSize(1);
        }
    }

    @Test
    void anExpiredQueryKeepsItsRowsForADay() {
        try (SimulatedGrid grid = new SimulatedGrid(1, USUAL)) {
            grid.on('a').add("brief", ORANGES + " EXPIRES IN 1 second");
            grid.on('a').publish(quote("ORA", 1, 1));
            grid.run(1000);
            grid.on('a').publish(quote("ORA", 1, 2));
            grid.run(1000);
            assertThat(grid.on('a').stored("brief")).hasSize(1);
            assertThat(grid.on('a').host.reports().status("brief").state()).isEqualTo("expired");

            grid.elapsed += Duration.ofDays(1).toMillis();
            grid.run(1000);
            assertThat(grid.on('a').host.reports().posted()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"ISO_PEER, ADAPTIVE_L", "ISO_PEER, ROUND_ROBIN", "REDIRECT, RANDOM"})
    void anOverloadedSourceHasItsStreamPassedOnAndTakesItBack(Relief.Strategy strategy, Policy policy) {
        Conduct conduct = new Conduct(
                Conduct.Help.SELF,
                Search.Reach.USUAL,
                policy,
                Duration.ofMinutes(1),
                new Relief.Terms(strategy, 200, 25),
                1 << 24);
        try (SimulatedGrid grid = new SimulatedGrid(7, conduct)) {
            SimulatedGrid.Member source = grid.on('a');
            for (char node = 'b'; node <= 'g'; node++) {
                grid.on(node)
                        .add(
                                "q" + node,
                                "SELECT volume FROM Stock" + (node <= 'c' ? "" : " WHERE symbol = 'ORA'")
                                        + " STORE = 1 hour");
            }
            List<Event> quotes = List.of(quote("ORA", 1, 1), quote("ORA", 1, 2), quote("SUN", 1, 3));
            Runnable second = () -> IntStream.range(0, 50).forEach(step -> {
                quotes.forEach(source::publish);
                grid.run(SimulatedGrid.STEP_MS);
            });
            IntStream.range(0, 3).forEach(unused -> second.run());
            long before = source.streams().sent();
            second.run();

            assertThat(source.streams().relays())
                    .hasSize(2)
                    .isSubsetOf(
                            strategy == Relief.Strategy.REDIRECT
                                    ? List.of("b", "c")
                                    : List.of("b", "c", "d", "e", "f", "g"));
            assertThat(source.streams().sent() - before)
                    .as("of the 700 that it would send itself")
                    .isBetween(250L, 350L);

            grid.loss = 0.1;
            SimulatedGrid.Member relay =
                    grid.on(source.streams().relays().get(0).charAt(0));
            relay.crash();
            second.run();
            relay.start();
            second.run();
            grid.loss = 0;
            grid.run(10_000);

            assertThat(source.streams().relays()).isEmpty();
            assertThat(source.streams().backlog()).isZero();
            for (char node = 'b'; node <= 'g'; node++) {
                assertThat(grid.on(node).streams().providers()).isEmpty();
                assertThat(grid.topics.get("q" + node))
                        .hasSize(node <= 'c' ? 900 : 600)
                        .isSorted()
                        .doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void adaptiveLFavoursTheQuickCandidateInProportion() {
        Chooser chooser = new Chooser(Policy.ADAPTIVE_L, new Random(1), 0);
        List<UUID> nodes = List.of(new UUID(0, 90), new UUID(0, 10));
        long quick = IntStream.range(0, 10_000)
                .filter(unused ->
                        chooser.choose(nodes, UUID::getLeastSignificantBits).equals(nodes.get(1)))
                .count();
        assertThat(quick).isBetween(8800L, 9200L);
    }

    /** A crash is short here, so that no node is taken for dead. There is one source, since only its events have an order. */
    @Property(tries = 4, seed = "8", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void queriesThatMoveAmongLossyNodesGetEachRowOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Conduct conduct = Conduct.USUAL
                .takingOverAfter(Duration.ofHours(1))
                .with(new Relief.Terms(Relief.Strategy.ISO_PEER, 20, 10));
        try (SimulatedGrid grid = new SimulatedGrid(seed, false, Collections.nCopies(4, conduct));
                Evaluator plain = new Evaluator(new Memory(), "", Limits.DEFAULT)) {
            grid.on('a').await(host -> host.putTable("companies", Stocks.TABLES.get("companies")));
            Map<String, List<String>> expected = new TreeMap<>();
            grid.loss = 0.05;
            SimulatedGrid.Member source = grid.on('a');
            for (int step = 0; step < 600; step++) {
                SimulatedGrid.Member node = grid.nodes.get(random.nextInt(4));
                int move = random.nextInt(100);
                if (move < 3) {
                    String name = "q" + step;
                    String text = RandomQueries.query(random).replaceFirst(" EVERY .*", "");
                    node.add(name, text + " STORE = 1 day");
                    List<String> rows = new ArrayList<>();
                    expected.put(name, rows);
                    plain.add(
                            new Evaluator.Span(
                                    step,
                                    node.host.reports().locate(name).posting().since(),
                                    Long.MAX_VALUE),
                            Stocks.compile(text),
                            Stocks.TABLES,
                            row -> rows.add(row.mark() + row.json()));
                } else if (move < 6) {
                    var unused = node.host.handOff("");
                } else if (move < 7) {
                    node.crash();
                    node.start();
                } else {
                    Event event = RandomQueries.quote(random);
                    plain.accept(event, "", name -> null, source.publish(event));
                }
                grid.run(SimulatedGrid.STEP_MS);
            }
            grid.loss = 0;
            grid.run(15_000);

            assertThat(expected.values().stream().mapToInt(List::size).sum()).isGreaterThan(100);
            expected.forEach((name, rows) -> {
                assertThat(grid.topics.getOrDefault(name, List.of())).as(name).isEqualTo(rows);
                assertThat(source.stored(name)).as(name).isEqualTo(rows);
            });
            assertThat(source.streams().backlog()).isZero();
        }
    }
}
