package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final Pace pace = new Pace(1_000, Duration.ofSeconds(60));

    @Test
    void forgivesASlowStart() {
        assertThat(pace.hopeless(1, Duration.ofSeconds(4))).isEmpty();
        assertThat(pace.hopeless(101, Duration.ofSeconds(8))).isEmpty();
    }

    @Test
    void forgivesAPause() {
        assertThat(pace.hopeless(400, Duration.ofSeconds(4))).isEmpty();
        assertThat(pace.hopeless(401, Duration.ofSeconds(20))).isEmpty();
    }

    @Test
    void givesUpWhenItsBestPaceWouldNotDo() {
        assertThat(pace.hopeless(40, Duration.ofSeconds(4))).isEmpty();
        assertThat(pace.hopeless(80, Duration.ofSeconds(8))).contains("adding would pass 60 s: it added 80 in 8 s");
    }
}
