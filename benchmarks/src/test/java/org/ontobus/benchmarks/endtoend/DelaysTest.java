package org.ontobus.benchmarks.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DelaysTest {
    private final Delays delays = new Delays();

    @Test
    void aStallCountsForEveryEventThatWasDueInIt() {
        delays.follow(new Delays.Schedule(50, 0, 1000));
        for (int i = 0; i < 100; i++) {
            delays.arrive(50 + i, 100_000_000);
        }

        assertThat(delays.micros(50)).isBetween(49_900.0, 50_100.0);
        assertThat(delays.micros(99)).isBetween(98_900.0, 99_100.0);
    }

    @Test
    void eventsThatAreNotPacedDoNotCount() {
        delays.arrive(0, 100_000_000);

        assertThat(delays.micros(100)).isZero();
    }
}
