package org.ontobus.manet.gateway;

import java.util.List;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.lives.Fate;
import org.ontobus.manet.lives.Fates;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.subscribing.Subscriptions;

/**
 * Knows the events that may still wait for the radio or for a durable peer, and takes back those that a later one ends. A peer
 * that follows has not had such an update, and so would not know its successor, which therefore inherits what it ended. Used on
 * the station's thread.
 */
final class Ledger {
    private static final int MAX_RECENT = 20_000;
    private static final int MAX_INHERITED = 32;
    private static final long SWEEP_MS = 60_000;

    private final Station station;
    private final Host host;
    private final Fates recent;
    private final Fates inCustody;
    private final Fates skipped;

    /** The names that have been ended on the air. */
    private final Lapsing<String, Boolean> ended;

    Ledger(Station station) {
        this.station = station;
        host = station.host();
        recent = new Fates(host, MAX_RECENT, null);
        inCustody = new Fates(host, Stock.MAX_RECORDS, "gateway/lives/kept/");
        skipped = new Fates(host, MAX_RECENT, "gateway/lives/skipped/");
        ended = new Lapsing<>(host.agenda(), Subscriptions.WINDOW.toMillis(), MAX_RECENT);
        host.agenda().after(SWEEP_MS, this::sweep);
    }

    /** Takes back what the event ends, but never a cancellation. */
    void withdrawFor(Fate ender) {
        for (Fates fates : List.of(recent, inCustody)) {
            for (Fate fate : fates.endedBy(ender)) {
                if (fate.cancellation()) {
                    continue;
                }
                fates.remove(fate);
                if (station.withdraw(fate.id())) {
                    host.counters().drop("superseded");
                    skip(fate);
                } else if (fate.expiresMs() <= host.clock().millis()) {
                    // It may have expired before it could go.
                    skip(fate);
                }
            }
        }
    }

    /** The event with the names that it inherits. */
    Envelope heir(Envelope envelope) {
        List<String> inherited = skipped.endedBy(Fate.of(envelope)).stream()
                .flatMap(fate -> fate.ends().stream())
                .filter(name -> !skipped.hasName(name))
                .distinct()
                .limit(MAX_INHERITED)
                .toList();
        return inherited.isEmpty() ? envelope : envelope.marked(Fate.INHERITED, String.join(" ", inherited));
    }

    /** Whether its successor has gone ahead, and so only the event itself can still link that to what the peers have. */
    boolean isMissingLink(Fate fate) {
        return !fate.ends().isEmpty()
                && fate.names().stream()
                        .anyMatch(
                                name -> ended.get(name) != null && !fate.ends().contains(name));
    }

    void skip(Fate fate) {
        if (!fate.ends().isEmpty()) {
            skipped.add(fate);
        }
    }

    /** Notes that the station has the event. */
    void sent(Fate fate, boolean durably) {
        Fates fates = durably ? inCustody : recent;
        Fate before = fates.like(fate);
        // The station takes back by identity, and must not take a cancellation along.
        if (before == null || !before.cancellation() || !station.isWaiting(fate.id())) {
            fates.add(fate);
        }
        fate.ends().forEach(name -> ended.put(name, true));
    }

    private void sweep() {
        host.agenda().after(SWEEP_MS, this::sweep);
        for (Fate fate : inCustody.all()) {
            if (!station.custody().isUnderway(fate.id())) {
                inCustody.remove(fate);
                if (!fate.cancellation() && fate.expiresMs() <= host.clock().millis()) {
                    skip(fate);
                } else {
                    recent.add(fate);
                }
            }
        }
    }
}
