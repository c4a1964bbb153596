package org.ontobus.broker.grid;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Takes the {@link Ledger} to each reachable node, a page at a time, and knows who has what. Used by the grid's thread. */
final class Couriers {
    private static final int PAGE_LINES = 200;
    private static final long FIRST_WAIT_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_WAIT_NS = TimeUnit.SECONDS.toNanos(30);

    private final Ledger ledger;
    private final Roll roll;
    private final Signals signals;
    private final Map<UUID, Courier> couriers = new ConcurrentHashMap<>();
    private long serial;

    /** The answer to a page: how far the ledger is copied. */
    record Receipt(long serial, long number) {}

    /** A node has nothing of the ledger of this run, or has thrown it away. */
    record Blank() {}

    private static final class Courier {
        final long run;
        final Ledger.Bookmark mark = new Ledger.Bookmark();
        long awaited;
        long sentNs;
        long waitNs = FIRST_WAIT_NS;

        Courier(long run) {
            this.run = run;
        }
    }

    Couriers(Ledger ledger, Roll roll, Signals signals, Runnable onReceipt) {
        this.ledger = ledger;
        this.roll = roll;
        this.signals = signals;
        signals.on(Receipt.class, (from, receipt) -> {
            Courier courier = of(from);
            if (receipt.serial == courier.awaited) {
                courier.mark.confirmed = receipt.number;
                courier.awaited = 0;
                courier.waitNs = FIRST_WAIT_NS;
                send(from);
                onReceipt.run();
            }
        });
        signals.on(Blank.class, (from, blank) -> of(from).mark.confirmed = 0);
    }

    void sendAll() {
        couriers.keySet().removeIf(roll::isRetired);
        roll.reachable().forEach(this::send);
        ledger.forgetUpTo(couriers.values().stream()
                .mapToLong(courier -> courier.mark.confirmed)
                .min()
                .orElseGet(ledger::head));
    }

    /** Safe for any thread. */
    boolean has(Peer peer, long number) {
        Courier courier = couriers.get(peer.id());
        return courier != null && courier.run == peer.run && courier.mark.confirmed >= number;
    }

    private void send(Peer peer) {
        Courier courier = of(peer);
        if (courier.awaited == 0
                ? courier.mark.confirmed >= ledger.head()
                : roll.now() - courier.sentNs < courier.waitNs) {
            return;
        }
        if (courier.awaited != 0) {
            courier.waitNs = Math.min(LONGEST_WAIT_NS, 2 * courier.waitNs);
        }
        Ledger.Extract extract = ledger.after(courier.mark, PAGE_LINES);
        courier.awaited = ++serial;
        courier.sentNs = roll.now();
        signals.send(peer.id(), new Copy.Page(serial, extract));
    }

    private Courier of(Peer peer) {
        return couriers.compute(
                peer.id(),
                (node, courier) -> courier != null && courier.run == peer.run ? courier : new Courier(peer.run));
    }
}
