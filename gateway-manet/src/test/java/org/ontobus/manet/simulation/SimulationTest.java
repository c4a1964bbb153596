package org.ontobus.manet.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;

class SimulationTest {
    private static Outcome run(Protocol protocol, double speed, long seed, int seconds) {
        Traffic traffic = new Traffic(5, 4, 20, Duration.ofSeconds(seconds));
        return new Simulation(
                        Ground.DEFAULT.at(speed).movement(seed),
                        Air.Channel.DEFAULT,
                        StationSettings.DEFAULT.with(protocol),
                        traffic,
                        seed)
                .finish();
    }

    @Test
    void eccoDeliversAsFloodingDoesWithFarFewerBytesAndFewerThanByTypeAlone() {
        Outcome flood = run(Protocol.FLOOD, 20, 1, 45);
        Outcome odmrp = run(Protocol.ODMRP, 20, 1, 45);
        Outcome ecco = run(Protocol.ECCO, 20, 1, 45);

        assertThat(List.of(flood, odmrp, ecco))
                .allMatch(run -> run.wanted() == flood.wanted() && run.unwanted() + run.duplicates() == 0);
        assertThat((double) flood.wanted() / (20 * flood.published())).isBetween(0.22, 0.28);
        assertThat((double) ecco.delivered()).isGreaterThan(0.95 * flood.delivered());
        assertThat(ecco.bytes()).isLessThan(odmrp.bytes()).isLessThan(flood.bytes() * 2 / 5);
    }

    @Test
    void aSeedGivesTheSameRunAndAnotherSeedAnother() {
        assertThat(run(Protocol.ECCO, 5, 1, 3))
                .isEqualTo(run(Protocol.ECCO, 5, 1, 3))
                .isNotEqualTo(run(Protocol.ECCO, 5, 2, 3));
    }

    @Test
    void theLedgerTellsUnwantedAndRepeatedDeliveries() {
        Ledger ledger = new Ledger();
        ledger.subscribed(
                1,
                new Sighting.Wish(
                        new Interest("Sighting", ""), event -> event.kind().equals("fire")));
        ledger.published("a", new Sighting("fire", "Elm", 1), Duration.ZERO);
        ledger.published("b", new Sighting("flood", "Elm", 1), Duration.ZERO);
        Stream.of("a", "a", "b", "c").forEach(id -> ledger.received(1, id, Duration.ofSeconds(1)));
        Outcome outcome = ledger.outcome(new World(new Wiring(1), Air.Channel.CLEAR, 1).air());

        assertThat(List.of(outcome.wanted(), outcome.delivered(), outcome.duplicates(), outcome.unwanted()))
                .containsExactly(1L, 1L, 1L, 2L);
    }

    @Test
    void hiddenSendersCollideAndThoseWhoHearEachOtherMostlyDoNot() {
        assertThat(heardInTheMiddle(Wiring.line(3), 0)).isLessThan(20);
        assertThat(heardInTheMiddle(Wiring.line(3).set(0, 2, true), 0)).isGreaterThan(160);
        assertThat(heardInTheMiddle(Wiring.line(3).set(0, 2, true), 0.5)).isBetween(75, 115);
    }

    @Test
    void theChannelCarriesNoMoreThanItsBandwidth() {
        Timeline timeline = new Timeline();
        List<byte[]> heard = new ArrayList<>();
        Air air = new Air(
                timeline, Wiring.line(2), Air.Channel.CLEAR, new Random(1), (node, datagram) -> heard.add(datagram));
        IntStream.range(0, 300).forEach(i -> air.transmit(0, new byte[1000]));
        timeline.runUntil(1_000_000);

        assertThat(heard.size()).isBetween(190, 2_000_000 / 8 / (1000 + Air.FRAMING_BYTES));
        assertThat(air.counters().dropped("congestion")).isEqualTo(44);
    }

    @Test
    void nodesMoveAtTheirSpeedWithinTheSquare() {
        Waypoints movement = Ground.DEFAULT.at(20).movement(1);
        List<Topology.Point> way = IntStream.range(0, 1000)
                .mapToObj(second -> movement.place(7, second * 1_000_000L))
                .toList();
        double[] metres = IntStream.range(1, 1000)
                .mapToDouble(i -> 1000 * Math.sqrt(way.get(i).squareTo(way.get(i - 1))))
                .toArray();

        assertThat(way).allMatch(point -> Math.min(point.x(), point.y()) >= 0 && Math.max(point.x(), point.y()) <= 1);
        assertThat(Arrays.stream(metres).max().orElseThrow()).isLessThan(20.001);
        assertThat(Arrays.stream(metres).average().orElseThrow()).isGreaterThan(19);
    }

    private static int heardInTheMiddle(Wiring wiring, double loss) {
        Timeline timeline = new Timeline();
        List<Integer> hearers = new ArrayList<>();
        Air air = new Air(
                timeline,
                wiring,
                new Air.Channel(2_000_000, loss),
                new Random(1),
                (node, datagram) -> hearers.add(node));
        IntStream.range(0, 200).forEach(i -> air.transmit(i % 2 * 2, new byte[1000]));
        timeline.runUntil(10_000_000);
        return Collections.frequency(hearers, 1);
    }
}
