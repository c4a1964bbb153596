package org.ontobus.manet.custody;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.wire.Packer;

/**
 * The letters on a node's shelf. Dockets are also in memory, in a log to whose end each moves when it changes. So all
 * that must be remembered of another node is how far it has read. The log has a lane for each priority.
 */
final class Letters {
    static final int LANES = 10;
    private static final int LANE_SHIFT = 48;
    private static final String DOCKETS = "custody/docket/";
    private static final String EVENTS = "custody/event/";
    private static final int OWN = 1;
    private static final int HELD = 2;

    final Pigeonhole own = new Pigeonhole();
    final Pigeonhole carried = new Pigeonhole();

    private final Self self;
    private final Shelf shelf;
    private final Counters counters;
    private final NavigableMap<Docket.Id, Letter> byId = new TreeMap<>();
    private final Map<String, List<Letter>> ownByEventId = new HashMap<>();
    private final NavigableMap<Long, Letter> log = new TreeMap<>();
    private final NavigableSet<Letter> byExpiry =
            new TreeSet<>(Comparator.<Letter>comparingLong(letter -> letter.docket.expiresMs())
                    .thenComparing(letter -> letter.docket.id()));
    private final List<Consumer<Receipt>> receiptListeners = new ArrayList<>();
    private Runnable changed = () -> {};
    private long changes;

    Letters(Self self) {
        this.self = self;
        shelf = self.host.shelf();
        counters = self.host.counters();
        List<Letter> stored = new ArrayList<>();
        Map<Letter, Long> order = new HashMap<>();
        self.load(DOCKETS, (key, record) -> {
            int bits = record.u8();
            long position = record.number();
            Docket docket = Docket.read(record, new Spellings(""));
            // Receipts must find the node, even if it has been renamed.
            Letter letter = (bits & OWN) != 0
                    ? new Letter(docket.by(self.name), true, record.text())
                    : new Letter(docket, false, "");
            letter.held = (bits & HELD) != 0;
            stored.add(letter);
            order.put(letter, position);
        });
        stored.sort(Comparator.comparing(order::get));
        for (Letter letter : stored) {
            changes = Math.max(changes, requireNonNull(order.get(letter)) - 1);
            enter(letter);
        }
    }

    void onChange(Runnable listener) {
        changed = listener;
    }

    void onReceipt(Consumer<Receipt> listener) {
        receiptListeners.add(listener);
    }

    static long startOf(int lane) {
        return (long) lane << LANE_SHIFT;
    }

    static int laneOf(long position) {
        return (int) (position >> LANE_SHIFT);
    }

    /** The next in the same lane. */
    @Nullable
    Letter after(long position) {
        Map.Entry<Long, Letter> next = log.higherEntry(position);
        return next != null && laneOf(next.getKey()) == laneOf(position) ? next.getValue() : null;
    }

    @Nullable
    Letter get(Docket.Id id) {
        return byId.get(id);
    }

    /** Those of this node's own with the identity that are underway. */
    List<Letter> underway(String eventId) {
        return List.copyOf(ownByEventId.getOrDefault(eventId, List.of()));
    }

    /** Those of any publisher. */
    List<Letter> ofEvent(long event) {
        return byId.tailMap(new Docket.Id(event, "")).values().stream()
                .takeWhile(letter -> letter.docket.id().event() == event)
                .toList();
    }

    /** A copy. */
    List<Letter> all() {
        return List.copyOf(log.values());
    }

    boolean isEmpty() {
        return log.isEmpty();
    }

    byte[] event(Letter letter) {
        return requireNonNull(shelf.get(EVENTS + key(letter)));
    }

    /** Adds a letter, or gives one that is there its event. The caller has seen to it that those underway leave room. */
    void put(Letter letter, byte @Nullable [] event) {
        if (letter.position != 0) {
            leave(letter);
        }
        letter.held |= event != null;
        Pigeonhole hole = holeOf(letter);
        while (!hole.all.leavesRoomFor(letter.weight(), self.settings) && !hole.spare.isEmpty()) {
            remove(hole.spare.iterator().next());
        }
        enter(letter);
        if (event != null) {
            shelf.put(EVENTS + key(letter), event);
        }
        save(letter);
    }

    /** Notes addressees and receipts. A carrier lets go of the event once all have theirs. */
    void merge(Letter letter, Map<String, Standing> reports) {
        Docket before = letter.docket;
        Docket after = before.merged(reports);
        if (letter.position == 0 || after.equals(before)) {
            return;
        }
        leave(letter);
        letter.docket = after;
        boolean cleared = !letter.own && letter.held && after.isSettled();
        letter.held &= !cleared;
        enter(letter);
        save(letter);
        if (cleared) {
            shelf.remove(EVENTS + key(letter));
            counters.count("cleared.letters");
        } else if (letter.own) {
            new TreeMap<>(after.addressees()).forEach((name, standing) -> {
                if (standing != Standing.PENDING
                        && standing != before.addressees().get(name)) {
                    counters.count(standing == Standing.TAKEN ? "acknowledged.letters" : "declined.letters");
                    Receipt receipt = new Receipt(letter.eventId, name, standing == Standing.TAKEN);
                    // Later, so that a listener may publish, and finds the store in order.
                    self.host.agenda().after(0, () -> receiptListeners.forEach(listener -> listener.accept(receipt)));
                }
            });
        }
    }

    void drop(Letter letter, String reason) {
        counters.drop(reason);
        remove(letter);
    }

    void remove(Letter letter) {
        leave(letter);
        shelf.remove(DOCKETS + key(letter));
        shelf.remove(EVENTS + key(letter));
    }

    void removeExpired() {
        while (!byExpiry.isEmpty() && byExpiry.first().docket.expiresMs() <= self.millis()) {
            Letter letter = byExpiry.first();
            if (letter.isUnderway()) {
                counters.drop(letter.own ? "durable-expired" : "carried-expired");
            }
            remove(letter);
        }
    }

    private void enter(Letter letter) {
        letter.position = startOf(LANES - 1 - letter.docket.priority()) + ++changes;
        letter.toldBy = 0;
        log.put(letter.position, letter);
        byId.put(letter.docket.id(), letter);
        byExpiry.add(letter);
        holeOf(letter).add(letter);
        if (letter.own && letter.isUnderway()) {
            ownByEventId
                    .computeIfAbsent(letter.eventId, unused -> new ArrayList<>(1))
                    .add(letter);
        }
    }

    private void leave(Letter letter) {
        holeOf(letter).remove(letter);
        ownByEventId.computeIfPresent(
                letter.eventId, (unused, alike) -> alike.remove(letter) && alike.isEmpty() ? null : alike);
        byExpiry.remove(letter);
        byId.remove(letter.docket.id());
        log.remove(letter.position);
        letter.position = 0;
    }

    private void save(Letter letter) {
        Packer record = new Packer()
                .u8((letter.own ? OWN : 0) | (letter.held ? HELD : 0))
                .number(changes);
        letter.docket.write(record, new Spellings(""));
        shelf.put(DOCKETS + key(letter), record.text(letter.eventId).toBytes());
        changed.run();
    }

    private Pigeonhole holeOf(Letter letter) {
        return letter.own ? own : carried;
    }

    private static String key(Letter letter) {
        Docket.Id id = letter.docket.id();
        return HexFormat.of().toHexDigits(id.event()) + (letter.own ? "" : "/" + id.publisher());
    }
}
