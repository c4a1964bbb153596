package org.ontobus.ontology.events;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;

/** Remembers the digests of recent events, up to a bound. Safe for any thread. */
@ApiStatus.Internal
public final class RepeatWindow {
    private final Duration window;
    private final int capacity;
    private final Map<String, Instant> lastSeen = new LinkedHashMap<>();
    private long forgottenEarly;

    public RepeatWindow(Duration window, int capacity) {
        this.window = window;
        this.capacity = capacity;
    }

    public synchronized boolean contains(String digest, Instant now) {
        Instant seen = lastSeen.get(digest);
        return seen != null && !isOver(seen, now);
    }

    public synchronized void add(String digest, Instant now) {
        lastSeen.remove(digest);
        lastSeen.put(digest, now);
        for (Iterator<Instant> oldest = lastSeen.values().iterator(); oldest.hasNext(); oldest.remove()) {
            if (!isOver(oldest.next(), now)) {
                if (lastSeen.size() <= capacity) {
                    break;
                }
                forgottenEarly++;
            }
        }
    }

    public synchronized long forgottenEarly() {
        return forgottenEarly;
    }

    private boolean isOver(Instant seen, Instant now) {
        return Duration.between(seen, now).compareTo(window) >= 0;
    }
}
