package org.ontobus.manet.custody;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes up the next parcel for an acquaintance: the events that it asked for, or else news, the most urgent first. */
final class Packing {
    /** About what a docket takes, and each addressee in it. */
    private static final int DOCKET_BYTES = 30;

    private static final int ADDRESSEE_BYTES = 2;

    private final Self self;
    private final Letters letters;
    private final Acquaintance to;
    private final boolean toCarry;
    private final List<Registration> registrations = new ArrayList<>();
    private final List<Parcel.Entry> entries = new ArrayList<>();
    private final List<Letter> packed = new ArrayList<>();
    private final long registrationsRead;
    private int room;

    /** When a letter that was held back will be ready. */
    long readyMs = Long.MAX_VALUE;

    /** An item that is larger than {@code room} goes alone. */
    Packing(Self self, Letters letters, Acquaintance to, int room) {
        this.self = self;
        this.letters = letters;
        this.to = to;
        this.room = room;
        toCarry = to.takesCopies();
        registrationsRead = to.registrationsRead;
    }

    boolean isEmpty() {
        return registrations.isEmpty() && entries.isEmpty();
    }

    Acquaintance.Dispatch finish(int number) {
        return new Acquaintance.Dispatch(
                new Parcel(number, toCarry, registrations, entries), packed, registrationsRead);
    }

    void addAsked() {
        for (; !to.asked.isEmpty(); to.asked.remove()) {
            Letter letter = to.asked.element();
            if (letter.position != 0 && letter.held && !hasExpired(letter) && !add(letter, true)) {
                return;
            }
        }
    }

    /** Says whether all had room. */
    boolean addRegistrations(Registry registry) {
        for (Registration each : registry.after(to.registrationsRead)) {
            if (each.toldBy != to.address && (to.card.addresses() || each.name().equals(to.card.name()))) {
                if (!takes(each.size)) {
                    return false;
                }
                registrations.add(each);
            }
            to.registrationsRead = each.position;
        }
        return true;
    }

    /** The node's own letters that are underway wait until {@code ownFromMs}. */
    void addDockets(long ownFromMs) {
        long[] read = to.bookmark(toCarry).read;
        for (int lane = 0; lane < Letters.LANES; lane++) {
            for (Letter letter = letters.after(read[lane]); letter != null; letter = letters.after(read[lane])) {
                if (concerns(letter)) {
                    long fromMs =
                            letter.own && letter.isUnderway() ? Math.max(letter.readyMs, ownFromMs) : Long.MIN_VALUE;
                    if (fromMs > self.host.now()) {
                        readyMs = Math.min(readyMs, fromMs);
                        break;
                    } else if (!add(letter, false)) {
                        return;
                    }
                }
                read[lane] = letter.position;
            }
        }
    }

    private boolean concerns(Letter letter) {
        Docket docket = letter.docket;
        if (letter.toldBy == to.address || hasExpired(letter)) {
            return false;
        } else if (docket.id().publisher().equals(to.card.name())) {
            return !docket.isWaiting();
        } else if (toCarry) {
            return letter.isUnderway() || (letter.lent && docket.hasReceipts());
        }
        return letter.held && docket.isPendingFor(to.card.name());
    }

    private boolean add(Letter letter, boolean enclosed) {
        Docket docket = letter.docket;
        if (!toCarry && !docket.id().publisher().equals(to.card.name())) {
            docket = docket.addressed(
                    docket.isPendingFor(to.card.name()) ? Map.of(to.card.name(), Standing.PENDING) : Map.of());
        }
        if (!takes(DOCKET_BYTES + ADDRESSEE_BYTES * docket.addressees().size() + (enclosed ? docket.size() : 0))) {
            return false;
        }
        letter.lent |= toCarry;
        entries.add(new Parcel.Entry(docket, letter.held, enclosed ? letters.event(letter) : null));
        packed.add(letter);
        return true;
    }

    private boolean takes(int bytes) {
        boolean fits = isEmpty() || (bytes <= room && entries.size() < Parcel.MAX_ENTRIES);
        room -= fits ? bytes : 0;
        return fits;
    }

    private boolean hasExpired(Letter letter) {
        return letter.docket.expiresMs() <= self.millis();
    }
}
