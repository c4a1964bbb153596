package org.ontobus.benchmarks.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ontobus.benchmarks.harness.CheckFailure;

class LedgerTest {
    private final Orders orders = new Orders(10);
    private final Ledger ledger = new Ledger(orders, true);

    @ParameterizedTest
    @EnumSource
    void everyContestantDeliversEachEventOnce(Contestant contestant, @TempDir Path data) throws Exception {
        Contestant.Running running = contestant.start(data);
        try (AutoCloseable brokers = running::stop;
                Load load = new Load(contestant, running, Mode.PERSISTENT, orders)) {
            assertThat(load.pace(Duration.ofMillis(100), 200)).isPositive();
        }
    }

    @Test
    void failsOnALostEvent() {
        deliver(0);
        deliver(2);

        assertFails(3, "event 1 never arrived");
    }

    @Test
    void failsOnARepeat() {
        deliver(0);
        deliver(0);

        assertFails(1, "event 0 arrived twice");
    }

    @Test
    void failsOnACopyForAnotherSubscriber() {
        deliver(0);
        ledger.arrive(4, 0, orders.xml(0));

        assertFails(1, "reached subscriber 4 instead of 0");
    }

    @Test
    void failsOnAnotherEventsBody() {
        ledger.arrive(0, 0, orders.xml(1));

        assertFails(1, "wrong body");
    }

    private void deliver(int number) {
        ledger.arrive(orders.account(number), number, orders.xml(number));
    }

    private void assertFails(int sent, String reason) {
        assertThatThrownBy(() -> ledger.check(sent))
                .isInstanceOf(CheckFailure.class)
                .hasMessageContaining(reason);
    }
}
