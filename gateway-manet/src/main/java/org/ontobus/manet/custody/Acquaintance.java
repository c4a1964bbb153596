package org.ontobus.manet.custody;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another node in one of its runs, and what it has been told. It has one parcel on the way at most. */
final class Acquaintance {
    final int address;
    Card card = Card.STRANGER;

    /** Whether it has been heard since it last failed to answer. */
    boolean present;

    boolean near;
    long heardMs;
    long arrivedMs;
    boolean owedHello;

    /** For what concerns it as an addressee or publisher. */
    Bookmark personal = new Bookmark();

    /** For everything, while it is a carrier in range. */
    Bookmark general = new Bookmark();

    long registrationsRead;

    /** Those whose events it has asked for. */
    final Deque<Letter> asked = new ArrayDeque<>();

    @Nullable
    Dispatch dispatch;

    int failures;

    /** Doubles the time that it is given to answer, so many times. */
    int slowness;

    long wakesMs = Long.MAX_VALUE;

    /** A parcel, the letters of its entries, and how far the registrations had been read before it. */
    record Dispatch(Parcel parcel, List<Letter> letters, long registrationsRead) {}

    Acquaintance(int address) {
        this.address = address;
    }

    boolean takesCopies() {
        return near && card.carries();
    }

    Bookmark bookmark(boolean toCarry) {
        return toCarry ? general : personal;
    }

    /** What was passed over may concern it now. */
    void introduce(Card next) {
        if (!next.name().equals(card.name())) {
            personal = new Bookmark();
            general = new Bookmark();
        }
        registrationsRead = next.addresses() && !card.addresses() ? 0 : registrationsRead;
        card = next;
    }

    /** Takes it that the parcel on the way is lost. */
    void recall() {
        if (dispatch != null) {
            asked.addAll(dispatch.letters);
            registrationsRead = Math.min(registrationsRead, dispatch.registrationsRead);
            dispatch = null;
        }
        asked.forEach(personal::rewind);
        asked.forEach(general::rewind);
        asked.clear();
    }
}
