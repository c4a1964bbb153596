package org.ontobus.manet.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.station.StationSettings;

class DurableSimulationTest {
    @Test
    void findsTheEarliestArrivalsAsFloodingSecondBySecondDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            ContactTrace trace = trace(random, 8, 25, 600);
            int source = random.nextInt(trace.nodes());
            long[] plain = new long[trace.nodes()];
            Arrays.fill(plain, Long.MAX_VALUE);
            plain[source] = 100_000_000;
            for (long now = plain[source]; now < 400_000_000; now += 1_000_000) {
                for (int turn = 0; turn < plain.length * plain.length; turn++) {
                    for (int other :
                            plain[turn % plain.length] <= now ? trace.inRange(turn % plain.length, now) : new int[0]) {
                        plain[other] = Math.min(plain[other], now);
                    }
                }
            }
            assertThat(new BestDelivery(trace).arrivals(source, 100_000_000, 400_000_000))
                    .isEqualTo(plain);
        }
    }

    @Test
    void comesCloseToTheBestThatATraceAllows() {
        ContactTrace trace = trace(new Random(2), 10, 120, 7200);
        Supplier<DurableSimulation.Result> run = () -> new DurableSimulation(
                        trace,
                        Air.Channel.CLEAR,
                        StationSettings.DEFAULT,
                        DurableSimulation.CARRYING.lasting(Duration.ofMinutes(30)),
                        new Traffic(2, 0.005, 6, trace.duration()),
                        1)
                .finish();
        DurableSimulation.Result result = run.get();
        assertThat(result.possible()).isBetween(50L, result.outcome().wanted() - 1);
        assertThat(result.outcome().delivered()).isBetween(result.possible() * 9 / 10, result.possible());
        assertThat(result.outcome().unwanted() + result.outcome().duplicates()).isZero();
        assertThat(result.receipts()).isBetween(1L, result.outcome().delivered());
        assertThat(run.get()).isEqualTo(result);
    }

    private static ContactTrace trace(Random random, int nodes, int contacts, int seconds) {
        return ContactTrace.parse(Stream.generate(
                        () -> random.nextInt(seconds) + " " + random.nextInt(nodes) + " " + random.nextInt(nodes))
                .limit(contacts)
                .collect(Collectors.joining("\n")));
    }
}
