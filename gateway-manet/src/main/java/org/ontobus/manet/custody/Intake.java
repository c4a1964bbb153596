package org.ontobus.manet.custody;

import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.routing.Post;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Makes letters of a node's own events. When its store is full it refuses new ones, and keeps what it has accepted. */
final class Intake {
    /** What leaves room in a parcel for the longest docket. */
    private static final int MAX_EVENT_BYTES = Post.MAX_BYTES - (96 << 10);

    private static final long MULTICAST_FIRST_MS = 1200;

    /** The share of a gateway's store beyond which peers that are away get only their part of the rest. */
    private static final double CROWDED = 0.75;

    private final Self self;
    private final Registry registry;
    private final Letters letters;
    private final Addresser addresser;
    private final Courier courier;

    Intake(Self self, Registry registry, Letters letters, Addresser addresser, Courier courier) {
        this.self = self;
        this.registry = registry;
        this.letters = letters;
        this.addresser = addresser;
        this.courier = courier;
    }

    boolean hasRoom() {
        letters.removeExpired();
        return hasRoomFor(Math.min(Post.MAX_BYTES, self.settings.bytes() / 16));
    }

    void accept(Envelope envelope, Edition edition, byte[] packed) {
        if (packed.length > MAX_EVENT_BYTES) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "the event codes to " + packed.length + " bytes, but a durable one may have " + MAX_EVENT_BYTES
                            + " at most");
        }
        letters.removeExpired();
        // As its receivers will see it.
        Envelope sent = edition.unpack(packed, self.host.clock().instant());
        Docket.Id id = new Docket.Id(Docket.Id.of(sent.event()), self.name);
        Letter known = letters.get(id);
        if (sent.hasExpired(self.host.clock().instant()) || (known != null && known.own)) {
            return;
        }
        Map<String, Standing> addressees = new HashMap<>();
        addresser
                .addressees(sent, edition)
                .forEach(name -> addressees.put(name, isCrowding(name) ? Standing.DECLINED : Standing.PENDING));
        Docket docket = new Docket(
                id,
                self.millis(),
                expiry(sent),
                sent.priority(),
                self.gateway,
                edition.id(),
                packed.length,
                Map.copyOf(addressees));
        Letter letter = new Letter(docket, true, sent.event().id());
        letter.lent = false;
        letter.readyMs = self.host.now() + MULTICAST_FIRST_MS;
        makeRoom(letter.weight() + packed.length);
        store(letter, known, packed);
        self.host.counters().count("published.letters");
        addressees.values().stream()
                .filter(Standing.DECLINED::equals)
                .forEach(unused -> self.host.counters().drop("durable-over-share"));
    }

    private void store(Letter letter, @Nullable Letter carriedBefore, byte[] packed) {
        try {
            if (carriedBefore != null) {
                letters.remove(carriedBefore);
            }
            letters.put(letter, packed);
            self.host.shelf().sync();
        } catch (UncheckedIOException e) {
            if (letter.position != 0) {
                letters.remove(letter);
            }
            self.host.counters().drop("durable-unwritten");
            throw new RefusedException(Code.DISK_FULL, "the event could not be stored: " + e.getMessage());
        }
    }

    private long expiry(Envelope envelope) {
        Instant latest = self.host.clock().instant().plus(self.settings.lifetime());
        Instant expires = envelope.worthSendingUntil(self.host.clock().instant());
        return (expires == null || expires.isAfter(latest) ? latest : expires).toEpochMilli();
    }

    /** One peer that stays away must not stop a gateway from serving the others. */
    private boolean isCrowding(String name) {
        Pigeonhole.Load load = letters.own.pending.get(name);
        if (!self.gateway
                || load == null
                || letters.own.busy.share(self.settings) < CROWDED
                || courier.isPresent(name)) {
            return false;
        }
        long peers = registry.all().stream()
                .filter(each -> !each.gateway() && !each.wants.isEmpty())
                .count();
        return peers > 1 && load.share(self.settings) >= (1 - CROWDED) / (peers + 1);
    }

    private void makeRoom(long bytes) {
        Pigeonhole own = letters.own;
        if (!hasRoomFor(bytes)) {
            self.host.counters().drop("durable-full");
            throw new RefusedException(
                    Code.DISK_FULL,
                    "the store of durable events is full: " + own.busy.letters + " events of " + own.busy.bytes
                            + " bytes await receipts, this one has " + bytes + " bytes, and it holds "
                            + self.settings.letters() + " events and " + self.settings.bytes() + " bytes");
        }
        while (!own.busy.leavesRoomFor(bytes, self.settings)) {
            letters.drop(own.waiting.iterator().next(), "durable-unwanted");
        }
    }

    /** Once the grid has said what it wants, letters that nobody wants give way. */
    private boolean hasRoomFor(long bytes) {
        Pigeonhole own = letters.own;
        return own.busy.leavesRoomFor(bytes, self.settings)
                || (registry.knowsAGateway()
                        && own.busy.letters - own.unaddressed.letters < self.settings.letters()
                        && own.busy.bytes - own.unaddressed.bytes + bytes <= self.settings.bytes());
    }
}
