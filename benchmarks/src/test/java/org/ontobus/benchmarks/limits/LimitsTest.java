package org.ontobus.benchmarks.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The cheap probes, on a node in a JVM of its own with 256 MB of heap. */
class LimitsTest {
    @Test
    void inputPastALimitIsRefusedByNameAndTheNodeGoesOn() throws IOException {
        // The node is too short-lived to gain from the optimizing compiler.
        assertThat(Trials.run(Probe::cheap, "-XX:TieredStopAtLevel=1"))
                .hasSizeGreaterThan(25)
                .allSatisfy(outcome -> assertThat(outcome.fault())
                        .as("%s: %s", outcome.probe().name(), outcome.answer())
                        .isEmpty());
    }
}
