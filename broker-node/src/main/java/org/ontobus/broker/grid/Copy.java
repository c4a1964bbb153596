package org.ontobus.broker.grid;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * This node's copy of another's {@link Ledger}. A reading from the start removes nothing until it has reached the end, so
 * what the other node still has is never missing here. Used by the grid's thread.
 */
final class Copy {
    private final Shelf shelf;

    /** Whether each is durable, by id. */
    private final Map<String, Boolean> held = new HashMap<>();

    private Set<String> unconfirmed = new HashSet<>();
    private long run;
    private long serial;
    private long number;
    private volatile long wholeInRun;
    private final AtomicLong steps = new AtomicLong();

    /** Where the postings go. */
    interface Shelf {
        void put(String id, boolean durable, JsonNode value);

        void remove(String id, boolean durable);
    }

    /** A part of a ledger. Serials rise within a run. */
    record Page(long serial, Ledger.Extract extract) {}

    Copy(Shelf shelf) {
        this.shelf = shelf;
    }

    /** Notes one that the shelf has already. */
    void restored(String id) {
        held.put(id, true);
    }

    /** Returns the number up to which the ledger is copied now, which a page that does not fit leaves as it was. */
    long take(long pageRun, Page page) {
        if (pageRun != run) {
            run = pageRun;
            serial = 0;
            number = 0;
        }
        Ledger.Extract extract = page.extract;
        if (page.serial <= serial || (extract.after() != 0 && extract.after() != number)) {
            return number;
        }
        serial = page.serial;
        if (!isWhole(run) && extract.upTo() > number) {
            steps.incrementAndGet();
        }
        if (extract.after() == 0) {
            unconfirmed = new HashSet<>(held.keySet());
        }
        for (Ledger.Line line : extract.lines()) {
            Object value = line.value();
            // One that an earlier reading has left may have been withdrawn and posted again, and needs no gap.
            if (value == null && !unconfirmed.contains(line.id())) {
                remove(line.id());
            } else if (value != null) {
                unconfirmed.remove(line.id());
                put(line.id(), line.durable(), Json.tree(value));
            }
        }
        if (extract.last()) {
            unconfirmed.forEach(this::remove);
            unconfirmed = new HashSet<>();
            wholeInRun = run;
        }
        number = extract.upTo();
        return number;
    }

    void put(String id, boolean durable, JsonNode value) {
        Boolean was = held.get(id);
        if (was == null || was != durable) {
            remove(id);
            shelf.put(id, durable, value);
            held.put(id, durable);
        }
    }

    /** Whether it has been read to the end in this run of the other node. Safe for any thread. */
    boolean isWhole(long otherRun) {
        return wholeInRun == otherRun && otherRun != 0;
    }

    /** How many pages have brought it nearer to being whole. Repeats and later changes don't count. Safe for any thread. */
    long steps() {
        return steps.get();
    }

    boolean isBegun(long otherRun) {
        return run == otherRun && number > 0;
    }

    boolean isBegun() {
        return number > 0;
    }

    /** Drops what is not durable, or all. The ledger must then be read from the start. */
    void drop(boolean durableToo) {
        List.copyOf(held.entrySet()).stream()
                .filter(each -> durableToo || !each.getValue())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::remove);
        number = 0;
        wholeInRun = 0;
    }

    private void remove(String id) {
        Boolean durable = held.remove(id);
        if (durable != null) {
            shelf.remove(id, durable);
        }
    }
}
