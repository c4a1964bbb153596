package org.ontobus.broker.lifecycle;

import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How far one subscription's replay has come through an {@link ActiveSet}, which guards it. It is owed the events that were
 * numbered up to {@code since} and were active when it began, or are committed only later.
 */
public final class Cursor {
    final long since;
    final long beganMs;
    final Runnable wake;

    /** What it is owed apart from the set: events that have left that before their turn, or joined it after. */
    final NavigableMap<Long, Entry> extra = new TreeMap<>();

    long passed;

    Cursor(long since, long passed, long beganMs, Runnable wake) {
        this.since = since;
        this.passed = passed;
        this.beganMs = beganMs;
        this.wake = wake;
    }

    public long since() {
        return since;
    }
}
