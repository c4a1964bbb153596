package org.ontobus.broker.routing;

import java.lang.ref.SoftReference;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Remembers the latest events that the rules took here, to show what is behind an incident. They are held softly, so large
 * ones give way to the node's work. Safe for any thread.
 */
public final class Witness {
    private static final int KEPT = 2048;

    private final AtomicReferenceArray<SoftReference<Stamp>> ring = new AtomicReferenceArray<>(KEPT);
    private final AtomicLong seen = new AtomicLong();

    Witness() {}

    void see(Stamp stamp) {
        ring.setRelease((int) (seen.getAndIncrement() % KEPT), new SoftReference<>(stamp));
    }

    /** The latest event of each of these identities that it still has. */
    public Collection<Stamp> find(Set<String> ids) {
        Map<String, Stamp> found = new HashMap<>();
        long end = seen.get();
        for (long i = Math.max(0, end - KEPT); i < end; i++) {
            SoftReference<Stamp> held = ring.get((int) (i % KEPT));
            Stamp stamp = held == null ? null : held.get();
            if (stamp != null && ids.contains(stamp.event().id())) {
                found.put(stamp.event().id(), stamp);
            }
        }
        return found.values();
    }
}
