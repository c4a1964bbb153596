package org.ontobus.manet.routing;

/**
 * The time between a source's events. A source cannot hear the collisions that it causes two hops away, so it slows down
 * when replies miss much of a round, and speeds up again when they do not.
 */
final class Spacing {
    private static final int LEAST_MS = 4;
    private static final int FIRST_MS = 10;
    private static final int MOST_MS = 50;

    private int gapMs = FIRST_MS;
    private long sentMs = Long.MIN_VALUE / 2;
    private int told;
    private boolean slowed;

    void sent(long nowMs) {
        sentMs = nowMs;
    }

    long pauseMs(long nowMs) {
        return Math.max(0, sentMs + gapMs - nowMs);
    }

    /** A query has told of this many new events. */
    void queried(int events) {
        gapMs = slowed || told == 0 ? gapMs : Math.max(LEAST_MS, gapMs - 1 - gapMs / 8);
        told = events;
        slowed = false;
    }

    void missed(int events) {
        if (!slowed && 4 * events > told) {
            slowed = true;
            gapMs = Math.min(MOST_MS, 2 * gapMs);
        }
    }
}
