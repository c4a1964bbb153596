package org.ontobus.broker.lifecycle;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * The active events that were published on this node, and the endings that any node has sent. Only what is committed gets here. The
 * oldest events make room. Safe for any thread; no method holds the lock for longer than a page takes to list.
 */
public final class ActiveSet {
    private static final Duration ENDINGS_KEPT = Duration.ofDays(7);
    private static final int MOST_EXPIRED_AT_ONCE = 1000;

    private final Capacity capacity;
    private final InstantSource clock;
    private final LongConsumer delete;
    private final Endings endings;
    private final NavigableMap<Long, Entry> byNumber = new TreeMap<>();
    private final NavigableSet<Entry> byExpiry = new TreeSet<>(
            Comparator.<Entry>comparingLong(entry -> entry.vitals().expiresMs()).thenComparingLong(Entry::record));
    private final ByName<Entry> byName = new ByName<>();

    /** The numbers of the events whose transactions are open. */
    private final NavigableSet<Long> open = new ConcurrentSkipListSet<>();

    private final NavigableMap<Long, Cursor> cursors = new TreeMap<>();
    private final Set<Cursor> underWay = new HashSet<>();
    private long bytes;
    private long dropped;
    private long unentitled;

    /** As {@code LifecycleStatus} describes them. */
    public record Counts(int events, long bytes, long dropped, int endings, long endingsForgotten, long unentitled) {}

    /** What to store of a cursor: all up to {@code passed} is sent, but for {@code skipped}. */
    public record Progress(long passed, List<Long> skipped) {}

    /** {@code delete} is told of each record that is no longer needed. */
    public ActiveSet(Capacity capacity, InstantSource clock, LongConsumer delete) {
        this.capacity = capacity;
        this.clock = clock;
        this.delete = delete;
        endings = new Endings(capacity.aside(), ENDINGS_KEPT, delete);
    }

    /** An event of this number is in a transaction, until it is added or abandoned. */
    public void expect(long number) {
        open.add(number);
    }

    public void abandon(long number) {
        open.remove(number);
    }

    /** Takes an event with an expiry, whose record has its number. Even one that is over replaces its earlier versions. */
    public synchronized void add(Entry entry) {
        Vitals vitals = entry.vitals();
        open.remove(entry.record());
        long nowMs = clock.millis();
        boolean active = vitals.isInForce(nowMs) && endings.of(vitals).isEmpty();
        for (Entry other : byName.under(List.of(vitals.id()))) {
            if (vitals.replaces(other.vitals())) {
                remove(other);
            } else if (other.vitals().replaces(vitals)) {
                active = false;
            }
        }
        if (!active) {
            delete.accept(entry.record());
            return;
        }
        byNumber.put(entry.record(), entry);
        byExpiry.add(entry);
        byName.add(vitals.names(), entry);
        bytes += entry.weight();
        for (Cursor cursor : cursors.tailMap(entry.record(), true).values()) {
            if (cursor.passed >= entry.record()) {
                cursor.extra.put(entry.record(), entry);
                cursor.wake.run();
            }
        }
        makeRoom(entry, nowMs);
    }

    /** Takes an event that supersedes or cancels others, whether or not those have come. */
    public synchronized void end(Entry ending) {
        Vitals vitals = ending.vitals();
        boolean denied = false;
        for (Entry target : byName.under(vitals.ends())) {
            if (vitals.ends(target.vitals())) {
                remove(target);
            } else {
                denied |= vitals.aimsAt(target.vitals());
            }
        }
        unentitled += denied ? 1 : 0;
        endings.add(ending);
    }

    /** The record of the first ending that this node has had for an event, or 0 if it has had none. */
    public synchronized long endedBy(Vitals event) {
        List<Entry> found = endings.of(event);
        return found.isEmpty() ? 0 : found.get(0).record();
    }

    /** How many active events go by a name. */
    /** The types of each active event that goes by this name, as in {@code ob_types}. */
    public synchronized List<String> typesNamed(String name) {
        long nowMs = clock.millis();
        return byName.under(List.of(name)).stream()
                .filter(entry -> entry.vitals().isInForce(nowMs))
                .map(entry -> String.join(" ", entry.vitals().types()))
                .toList();
    }

    /** Forgets all whose time is over. */
    public void advance() {
        boolean more = true;
        while (more) {
            synchronized (this) {
                endings.advance(clock.millis());
                more = expire(clock.millis());
            }
        }
    }

    public Counts counts() {
        advance();
        synchronized (this) {
            return new Counts(byNumber.size(), bytes, dropped, endings.size(), endings.forgottenEarly(), unentitled);
        }
    }

    /** So many events from a number on, of which some may have expired. */
    public synchronized List<Entry> after(long number, int most) {
        List<Entry> found = new ArrayList<>();
        for (Iterator<Entry> each = byNumber.tailMap(number, false).values().iterator();
                each.hasNext() && found.size() < most; ) {
            found.add(each.next());
        }
        return found;
    }

    /** Begins a replay, or takes one up again. {@code wake} is run, under the lock, when it is owed an event out of turn. */
    public synchronized Cursor begin(long since, Progress progress, Runnable wake) {
        Cursor cursor = new Cursor(since, progress.passed, clock.millis(), wake);
        progress.skipped.stream()
                .map(byNumber::get)
                .filter(Objects::nonNull)
                .forEach(entry -> cursor.extra.put(entry.record(), entry));
        cursors.put(since, cursor);
        if (cursor.passed < since) {
            underWay.add(cursor);
        }
        return cursor;
    }

    public synchronized void close(Cursor cursor) {
        cursors.remove(cursor.since, cursor);
        underWay.remove(cursor);
    }

    /** Lets a replay that stands still miss what is active no longer, or it would keep that on the heap. */
    public synchronized void lighten(Cursor cursor) {
        cursor.extra.keySet().removeIf(number -> !byNumber.containsKey(number));
    }

    public synchronized boolean isThrough(Cursor cursor) {
        return cursor.passed >= cursor.since && cursor.extra.isEmpty();
    }

    public synchronized Progress progress(Cursor cursor) {
        return new Progress(
                cursor.passed,
                Stream.concat(
                                open.headSet(cursor.passed, true).stream(),
                                cursor.extra.headMap(cursor.passed, true).keySet().stream())
                        .toList());
    }

    /** Moves some cursors on by about so many events and bytes. */
    public synchronized Page turn(Collection<Cursor> together, int most, long mostBytes) {
        long after = together.stream()
                .filter(underWay::contains)
                .mapToLong(cursor -> cursor.passed)
                .min()
                .orElse(Long.MAX_VALUE);
        long upTo = together.stream().mapToLong(cursor -> cursor.since).max().orElse(0);
        upTo = Math.min(upTo, reach(byNumber.tailMap(after, false), most, mostBytes));
        for (Cursor cursor : together) {
            upTo = Math.min(upTo, reach(cursor.extra, most, mostBytes));
        }
        Page page = new Page();
        if (after < upTo) {
            page.entries.putAll(byNumber.subMap(after, false, upTo, true));
            page.ofTheSet.addAll(page.entries.keySet());
        }
        for (Cursor cursor : together) {
            Map<Long, Entry> extra = cursor.extra.headMap(upTo, true);
            long passed = Math.max(cursor.passed, Math.min(upTo, cursor.since));
            page.shares.put(cursor, new Page.Share(cursor.passed, passed, Set.copyOf(extra.keySet())));
            page.entries.putAll(extra);
            extra.clear();
            cursor.passed = passed;
            if (passed >= cursor.since) {
                underWay.remove(cursor);
            }
        }
        return page;
    }

    /** Owes again all of a page that could not be sent. */
    public synchronized void takeBack(Page page) {
        for (Cursor cursor : page.shares.keySet()) {
            page.entries().stream()
                    .filter(entry -> page.isDue(entry, cursor))
                    .forEach(entry -> cursor.extra.put(entry.record(), entry));
        }
    }

    /** The last number within so many events and bytes, or beyond all if they are fewer. */
    private static long reach(NavigableMap<Long, Entry> entries, int most, long mostBytes) {
        int count = 0;
        long size = 0;
        for (Entry entry : entries.values()) {
            size += entry.body().length;
            if (++count >= most || size >= mostBytes) {
                return entry.record();
            }
        }
        return Long.MAX_VALUE;
    }

    /** One event that is too large for the whole set pushes out no other. */
    private void makeRoom(Entry latest, long nowMs) {
        if (capacity.isExceeded(1, latest.weight())) {
            remove(latest);
            dropped++;
        }
        while (capacity.isExceeded(byNumber.size(), bytes)) {
            Entry first = byExpiry.first();
            boolean needed = first.vitals().isInForce(nowMs);
            remove(needed ? byNumber.firstEntry().getValue() : first);
            dropped += needed ? 1 : 0;
        }
    }

    /** Returns whether there may be more. */
    private boolean expire(long nowMs) {
        for (int count = 0; count < MOST_EXPIRED_AT_ONCE; count++) {
            if (byExpiry.isEmpty() || byExpiry.first().vitals().isInForce(nowMs)) {
                return false;
            }
            remove(byExpiry.first());
        }
        return true;
    }

    private void remove(Entry entry) {
        byNumber.remove(entry.record());
        byExpiry.remove(entry);
        byName.remove(entry.vitals().names(), entry);
        bytes -= entry.weight();
        for (Cursor cursor : underWay) {
            if (cursor.passed < entry.record() && entry.record() <= cursor.since) {
                cursor.extra.put(entry.record(), entry);
            }
        }
        delete.accept(entry.record());
    }
}
