package org.ontobus.benchmarks.match.engines;

import java.util.Arrays;
import java.util.List;

/** A reused list of subscriptions, which allocates nothing once it has grown. */
final class Found {
    private int[] subscriptions = new int[64];
    private int size;

    void clear() {
        size = 0;
    }

    void add(int subscription) {
        addIf(true, subscription);
    }

    /** Writes either way, so that the processor has no branch to guess. */
    void addIf(boolean matches, int subscription) {
        if (size == subscriptions.length) {
            subscriptions = Arrays.copyOf(subscriptions, size * 2);
        }
        subscriptions[size] = subscription;
        size += matches ? 1 : 0;
    }

    int size() {
        return size;
    }

    List<Integer> toList() {
        return Arrays.stream(subscriptions, 0, size).boxed().toList();
    }
}
