package org.ontobus.manet.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.Acknowledgement;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.leasing.Leases;
import org.ontobus.manet.lives.Lifeline;
import org.ontobus.manet.lives.Replayer;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** A gateway's mesh side, a relay and a peer in a line, on simulated time. */
class LivesTest {
    private static final Edition GRID = new Edition(Fixtures.ontology("""
            ex:Notice rdfs:subClassOf ob:BaseEvent . ex:level rdfs:domain ex:Notice ; rdfs:range xsd:int .
            ex:Memo rdfs:subClassOf ob:BaseEvent ."""));
    private static final String FOLLOWING = "level > 5 AND ob_follow = true";
    private static final int GATEWAY = 0;
    private static final int PEER = 2;

    private TestMesh mesh;
    private Downward downward;
    private final List<Envelope> got = new ArrayList<>();

    @BeforeEach
    void start() {
        start(1, 0);
    }

    private void start(long seed, double loss) {
        mesh = new TestMesh(Wiring.line(3), loss, seed, StationSettings.DEFAULT);
        got.clear();
        restart(PEER);
        restart(GATEWAY);
    }

    private void restart(int node) {
        mesh.world.stop(node);
        Station station = mesh.world.start(node, StationSettings.DEFAULT.named("n" + node), GRID);
        if (node == GATEWAY) {
            station.lead(GRID);
            downward = new Downward(station, 1 << 20, 1 << 20, () -> {});
            var unused = new Leases(station.host(), station.post());
        }
    }

    @Test
    void onlyAFollowerDrawsTheAllClearThroughARelayAndOnlyFromThePublisherOrAnOperator() {
        List<Envelope> plain = mesh.subscribe(1, "Notice", "level > 5");
        subscribe(FOLLOWING, null);
        for (Envelope each : List.of(
                notice("a", 9, ""),
                notice("b", 9, ""),
                notice("unseen", 1, ""),
                by("other", notice("forged", 1, "cancels a")),
                notice("idle", 1, "cancels unseen"),
                notice("a2", 1, "supersedes a"),
                notice("a3", 1, "cancels a2"),
                by("ontobus:operator", event("Memo", "b2", "", "cancels b")))) {
            send(each, false);
            mesh.run(3);
        }

        assertThat(names(got)).containsExactly("a", "b", "a2", "a3", "b2");
        assertThat(names(plain)).containsExactly("a", "b");
    }

    @Test
    void whatEndsInTheRadiosQueueTakesNoAirtimeButACancellationDoes() {
        List<Envelope> all = mesh.subscribe(PEER, "Notice", "");
        mesh.wiring.set(GATEWAY, 1, false);
        for (int i = 0; i < 100; i++) {
            assertThat(downward.hasRoom(false)).isTrue();
            send(notice("r" + i, 9, "expires 9000" + (i == 0 ? "" : " supersedes r" + (i - 1))), false);
        }
        send(notice("brief", 9, "expires 5"), false);
        send(notice("old", 9, "expires -5"), false);
        send(notice("clear", 1, "expires 5 cancels x"), false);
        send(notice("again", 9, "supersedes clear"), false);
        mesh.run(10);
        mesh.wiring.set(GATEWAY, 1, true);
        mesh.run(15);

        assertThat(names(all)).containsExactlyInAnyOrder("r99", "old", "clear", "again");
        assertThat(mesh.count(GATEWAY, "sent.events") + mesh.count(GATEWAY, "withheld.events"))
                .isEqualTo(4);
        assertThat(mesh.count(GATEWAY, "dropped.superseded")).isEqualTo(99);
        assertThat(mesh.count(GATEWAY, "dropped.expired")).isEqualTo(1);
    }

    @Test
    void aDurableFollowerHearsTheAllClearAfterRestartsOfBothEndsAndNoneOfTheUpdatesBetween() {
        subscribe(FOLLOWING, "d");
        mesh.run(10);
        send(notice("w", 9, "expires 9000"), true);
        mesh.run(10);
        mesh.world.stop(PEER);
        send(notice("u1", 9, "expires 5 supersedes w"), true);
        send(notice("brief", 9, "expires 5"), true);
        mesh.run(20);
        send(notice("u2", 9, "expires 9000 supersedes u1"), true);
        mesh.run(1);
        restart(GATEWAY);
        send(notice("clear", 1, "cancels u2"), true);
        mesh.run(30);
        mesh.world.start(PEER, StationSettings.DEFAULT.named("n" + PEER), GRID);
        subscribe(FOLLOWING, "d");
        mesh.run(30);

        assertThat(names(got)).containsExactly("w", "clear");
        assertThat(mesh.world.station(GATEWAY).custody().outstanding()).isZero();
    }

    @Test
    void aCancellationThatOvertakesAnUpdateStillReachesWhoHadTheOriginal() {
        subscribe(FOLLOWING, null);
        Envelope update = notice("u", 9, "supersedes w");
        for (Envelope each : List.of(notice("w", 9, ""), notice("clear", 1, "cancels u"))) {
            send(each, false);
            mesh.run(3);
        }
        downward.send(new Downward.Load(update, update, GRID, false, 0, true), false);
        mesh.run(3);

        assertThat(names(got)).containsExactly("w", "clear");
    }

    /** Whatever the gateway skips, whoever heard of a warning hears how it ended, and of nothing twice or out of turn. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aFollowerEndsUpWithTheLastWordOnEachWarningThatItHeardOf(long seed) {
        start(seed, seed % 2 * 0.1);
        Random random = new Random(seed);
        subscribe(FOLLOWING, "d");
        mesh.run(10);
        int[] steps = new int[5];
        for (int i = 0; i < 60; i++) {
            int chain = random.nextInt(steps.length);
            String life = "expires " + (random.nextInt(3) == 0 ? 4 : 9000)
                    + (steps[chain] == 0 ? "" : " supersedes " + chain + "-" + (steps[chain] - 1));
            Envelope next = notice(chain + "-" + steps[chain]++, random.nextInt(10), life);
            downward.send(new Downward.Load(next, next, GRID, true, 0, random.nextInt(5) == 0), true);
            mesh.wiring.set(1, PEER, random.nextInt(3) == 0);
            mesh.run(0.01 + random.nextInt(8));
        }
        for (int chain = 0; chain < steps.length; chain++) {
            send(notice(chain + "-" + steps[chain], 0, "cancels " + chain + "-" + (steps[chain] - 1)), true);
        }
        mesh.wiring.set(1, PEER, true);
        mesh.run(60);

        Map<Integer, List<Integer>> heard = names(got).stream()
                .map(name -> name.split("-", -1))
                .collect(Collectors.groupingBy(
                        parts -> Integer.valueOf(parts[0]),
                        Collectors.mapping(parts -> Integer.valueOf(parts[1]), Collectors.toList())));
        assertThat(heard)
                .isNotEmpty()
                .allSatisfy((chain, its) ->
                        assertThat(its).isSorted().doesNotHaveDuplicates().endsWith(steps[chain]));
        assertThat(mesh.count(GATEWAY, "dropped.superseded")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3})
    void aReplayComesWholeAndFirstToItsSubscriptionAloneAndOnlyOnce(double loss) {
        start(7, loss);
        String selector = "level > 5 AND ob_start = 'active'";
        List<Envelope> others = mesh.subscribe(PEER, "Notice", "level > 5");
        List<Envelope> active = IntStream.range(0, 40)
                .mapToObj(i -> notice("a" + i, 9, "expires 9000"))
                .toList();
        subscribe(selector, "d");
        while (downward.replayer().open().isEmpty()) {
            mesh.run(0.1);
        }
        send(active.get(39), false);
        send(notice("live", 9, ""), false);
        for (int i = 0; i < 20; i++) {
            downward.replayer().open();
            mesh.run(0.2);
        }
        Replayer.Replay replay = downward.replayer().open().keySet().iterator().next();
        active.forEach(each -> downward.replay(new Downward.Load(each, each, GRID, false, 0, false), replay));
        replay.flush(true);
        mesh.run(25);

        assertThat(names(got))
                .containsExactlyElementsOf(
                        Stream.concat(names(active).stream(), Stream.of("live")).toList());
        assertThat(got)
                .filteredOn(each -> each.properties().containsKey("ob_replayed"))
                .hasSize(40);
        assertThat(names(others)).containsExactlyInAnyOrder("a39", "live");

        restart(PEER);
        subscribe(selector, "d");
        mesh.run(15);
        assertThat(mesh.count(GATEWAY, "gateway.replays"))
                .as("a subscription that is resumed is not new")
                .isEqualTo(1);
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, 5);
    }

    private void subscribe(String selector, @Nullable String durable) {
        Station station = mesh.world.station(PEER);
        Interest interest = new Interest("Notice", selector);
        Lifeline lifeline = new Lifeline(station.host(), station.replays(), interest, durable, new Lifeline.Sink() {
            @Override
            public void take(Envelope envelope, @Nullable Acknowledgement answer) {
                got.add(envelope);
                if (answer != null) {
                    answer.acknowledge();
                }
            }

            @Override
            public boolean isBehind() {
                return false;
            }

            @Override
            public void whenHandled(Runnable work) {
                work.run();
            }
        });
        if (durable == null) {
            station.subscriptions().add(interest, (envelope, edition) -> lifeline.live(envelope, edition, null));
        } else {
            station.custody().subscribe(durable, List.of(interest), lifeline::live);
        }
    }

    private void send(Envelope envelope, boolean durable) {
        assertThat(downward.send(
                        new Downward.Load(
                                envelope,
                                envelope,
                                GRID,
                                durable,
                                mesh.world.now().toEpochMilli(),
                                false),
                        durable))
                .isTrue();
    }

    private Envelope notice(String name, int level, String life) {
        return event("Notice", name, ",\"level\":" + level, life);
    }

    /** {@code life} is as in {@code expires 5 supersedes a}, with seconds from now. */
    private Envelope event(String type, String name, String values, String life) {
        StringBuilder json =
                new StringBuilder("{\"@type\":\"%s\",\"@id\":\"urn:n:%s\"%s".formatted(type, name, values));
        String[] words = life.split(" ", -1);
        for (int i = 0; i + 1 < words.length; i += 2) {
            Object value = words[i].equals("expires")
                    ? mesh.world.now().plusSeconds(Long.parseLong(words[i + 1]))
                    : "urn:n:" + words[i + 1];
            json.append(",\"%s\":\"%s\"".formatted(words[i], value));
        }
        EventReader reader = new EventReader(GRID.ontology(), Limits.DEFAULT, mesh.world::now, RandomIds::next);
        return by(
                "service", Envelope.of(reader.read(json + "}").events().get(0)).marked(Envelope.FROM_GRID, true));
    }

    private static Envelope by(String publisher, Envelope envelope) {
        return new Envelope(
                envelope.event(), "", publisher, envelope.properties(), Envelope.USUAL_PRIORITY, null, false);
    }

    private static List<String> names(List<Envelope> envelopes) {
        return TestMesh.ids(envelopes).stream()
                .map(id -> id.substring("urn:n:".length()))
                .toList();
    }
}
