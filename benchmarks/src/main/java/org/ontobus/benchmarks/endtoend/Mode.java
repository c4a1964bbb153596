package org.ontobus.benchmarks.endtoend;

import java.util.Locale;

/** Whether the broker has to store the events. */
enum Mode {
    NON_PERSISTENT,
    /** The subscriptions are durable, and the publisher is told of each event that is stored, without waiting for it. */
    PERSISTENT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
