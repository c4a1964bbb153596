package org.ontobus.benchmarks.harness;

import java.time.Duration;

/** How long each contestant runs. */
public enum Effort {
    FULL,
    /** Shows only that everything works. */
    QUICK;

    /** The given time in a full run, and a second in a smoke run. */
    public Duration seconds(int full) {
        return Duration.ofSeconds(this == FULL ? full : 1);
    }

    /** The given number in a full run, and one in a smoke run. */
    public int rounds(int full) {
        return this == FULL ? full : 1;
    }
}
