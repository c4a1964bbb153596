package org.ontobus.manet.station;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.routing.Source;
import org.ontobus.manet.summary.Digest;

/**
 * A node's own events, while it is alone or its radio is behind. The most urgent go first, and in their order. When it is
 * full, the oldest of the least urgent makes room.
 */
public final class Outbox {
    private static final int MAX_BYTES = 8 << 20;

    /** The radio is kept this far ahead, so that it never idles and an urgent event never waits long. */
    private static final long AHEAD_MS = 40;

    private static final long LOOK_AGAIN_MS = 50;
    private static final long LOOK_AGAIN_ALONE_MS = 500;

    private final Host host;
    private final Link link;
    private final Source source;
    private final int capacity;
    private final NavigableMap<Integer, Deque<Item>> byPriority = new TreeMap<>();
    private int size;
    private int bytes;
    private int perishable;
    private boolean waiting;

    /** {@code perishable} if the event has an expiry of its own, and {@code types} are as an advert has them. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    record Item(
            String id,
            boolean perishable,
            byte[] packed,
            Digest digest,
            int types,
            int priority,
            @Nullable Instant expires,
            boolean durable) {
        void advertise(Source source) {
            source.advertise(Edition.idIn(packed), types);
        }
    }

    Outbox(Host host, Link link, Source source, int capacity) {
        this.host = host;
        this.link = link;
        this.source = source;
        this.capacity = capacity;
    }

    public int size() {
        return size;
    }

    /** How many of its events have an expiry of their own. */
    public int perishable() {
        return perishable;
    }

    boolean has(String id) {
        return byPriority.values().stream().flatMap(Deque::stream).anyMatch(item -> item.id.equals(id));
    }

    /** Says whether any event with this identity was waiting. */
    boolean withdraw(String id) {
        int before = size;
        for (Deque<Item> queue : byPriority.values()) {
            queue.stream().filter(item -> item.id.equals(id)).forEach(item -> count(item, -1));
            queue.removeIf(item -> item.id.equals(id));
        }
        byPriority.values().removeIf(Deque::isEmpty);
        return size < before;
    }

    /** How many of its events are kept nowhere else. */
    public int atBestEffort() {
        return (int) byPriority.values().stream()
                .flatMap(Deque::stream)
                .filter(item -> !item.durable)
                .count();
    }

    /** Whether it is less than half full, so that whoever can keep events elsewhere may add one. */
    public boolean hasRoom() {
        return 2 * size < capacity && 2 * bytes < MAX_BYTES;
    }

    void add(Item item) {
        byPriority.computeIfAbsent(item.priority, unused -> new ArrayDeque<>()).add(item);
        count(item, 1);
        while (size > capacity || bytes > MAX_BYTES) {
            host.counters().drop(hasExpired(take(byPriority.firstKey())) ? "expired" : "outbox-full");
        }
        item.advertise(source);
        if (!waiting) {
            release();
        }
    }

    private void release() {
        waiting = false;
        while (size > 0) {
            Item next = byPriority.lastEntry().getValue().element();
            next.advertise(source);
            if (hasExpired(next)) {
                take(next.priority);
                host.counters().drop("expired");
            } else if (!source.isReady()) {
                releaseIn(link.neighbours().isEmpty() ? LOOK_AGAIN_ALONE_MS : LOOK_AGAIN_MS);
                return;
            } else if (source.pauseMs() > 0 || link.backlogMs() > AHEAD_MS) {
                releaseIn(Math.max(source.pauseMs(), link.backlogMs() - AHEAD_MS / 2));
                return;
            } else {
                source.send(next.digest, take(next.priority).packed, next.durable);
            }
        }
    }

    private void releaseIn(long delayMs) {
        waiting = true;
        host.agenda().after(delayMs, this::release);
    }

    private Item take(int priority) {
        Deque<Item> queue = requireNonNull(byPriority.get(priority));
        Item item = queue.remove();
        if (queue.isEmpty()) {
            byPriority.remove(priority);
        }
        count(item, -1);
        return item;
    }

    private void count(Item item, int sign) {
        size += sign;
        bytes += sign * item.packed.length;
        perishable += item.perishable ? sign : 0;
    }

    private boolean hasExpired(Item item) {
        return item.expires != null && !host.clock().instant().isBefore(item.expires);
    }
}
