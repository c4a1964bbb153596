package org.ontobus.manet.custody;

/** A durable event as one node has it. Only {@link Letters} changes what is stored of it. */
final class Letter {
    /** The event's identity if it is this node's own, and else empty. */
    final String eventId;

    final boolean own;
    Docket docket;

    /** Whether the event itself is on the shelf. */
    boolean held;

    /** Where it is in the log of changes, or 0 once it is gone. */
    long position;

    /** The node that told of it as it now is, and so need not be told; or 0. */
    int toldBy;

    /** Whether a carrier may have it, and must hear when it is settled. */
    boolean lent = true;

    /** Until then, on the agenda's clock, multicast has its chance. */
    long readyMs = Long.MIN_VALUE;

    Letter(Docket docket, boolean own, String eventId) {
        this.docket = docket;
        this.own = own;
        this.eventId = eventId;
    }

    boolean isUnderway() {
        return held && !docket.isSettled();
    }

    /** What it counts for against a bound in bytes. */
    long weight() {
        return (held ? docket.size() : 0) + 16L * docket.addressees().size();
    }
}
