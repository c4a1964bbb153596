package org.ontobus.manet.custody;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.wire.Packer;

/**
 * Tells each node that is present what it has not been told, a parcel at a time, so that the answers set the pace.
 * Nothing is sent to one that has stopped answering, until it is heard again.
 */
final class Courier {
    private static final int MAX_ACQUAINTANCES = 1024;
    private static final int TRIES = 2;
    private static final int MAX_SLOWNESS = 5;
    private static final long PATIENCE_MS = 1500;
    private static final long PATIENCE_PER_FRAGMENT_MS = 30;
    private static final long MAX_BACKLOG_MS = 200;
    private static final int SPREAD_MS = 40;

    /** How long after an arrival the outbox may go first, since it has the same events and serves many at once. */
    private static final long OUTBOX_FIRST_MS = 8000;

    private final Self self;
    private final Host host;
    private final Custody.Mesh mesh;
    private final Registry registry;
    private final Letters letters;
    private final Addresser addresser;
    private final Map<Integer, Acquaintance> acquaintances = new LinkedHashMap<>();
    private final Set<Acquaintance> present = new LinkedHashSet<>();
    private Runnable lost = () -> {};
    private int parcels;
    private boolean stirred;

    Courier(Self self, Custody.Mesh mesh, Registry registry, Letters letters, Addresser addresser) {
        this.self = self;
        this.host = self.host;
        this.mesh = mesh;
        this.registry = registry;
        this.letters = letters;
        this.addresser = addresser;
    }

    /** Tells when a node has stopped answering. */
    void onLoss(Runnable listener) {
        lost = listener;
    }

    boolean isPresent(String name) {
        for (Acquaintance each : present) {
            if (each.card.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the node has not been heard for some beacons, or ever. */
    boolean hasMissed(int address) {
        Acquaintance known = acquaintances.get(address);
        return known == null || !known.present || 2 * (host.now() - known.heardMs) > 5 * self.beaconMs();
    }

    Map<Integer, String> names() {
        Map<Integer, String> names = new LinkedHashMap<>();
        acquaintances.forEach((address, other) -> names.put(address, other.card.name()));
        names.values().removeIf(String::isEmpty);
        return names;
    }

    /** Notes that a node was heard, with its card if it gave one. */
    void meet(int address, @Nullable Card card, boolean greet) {
        boolean missed = hasMissed(address);
        Acquaintance other =
                Objects.requireNonNullElseGet(acquaintances.remove(address), () -> new Acquaintance(address));
        acquaintances.put(address, other);
        if (acquaintances.size() > MAX_ACQUAINTANCES) {
            Acquaintance oldest = requireNonNull(
                    acquaintances.remove(acquaintances.keySet().iterator().next()));
            oldest.present = false;
            present.remove(oldest);
        }
        if (missed) {
            other.arrivedMs = host.now();
            other.personal.hurry();
            other.general.hurry();
        }
        other.introduce(card != null ? card : new Card(other.card.name(), true, other.card.carries()));
        other.present = true;
        present.add(other);
        other.heardMs = host.now();
        other.near = mesh.link().isNeighbour(address);
        other.owedHello |= greet;
        wake(other, host.now() + host.random().nextInt(SPREAD_MS));
    }

    /** There may be news for anyone. */
    void stir() {
        if (!stirred) {
            stirred = true;
            host.jittered(0, SPREAD_MS, () -> {
                stirred = false;
                List.copyOf(present).forEach(this::serve);
            });
        }
    }

    void answered(int address, int number, List<Parcel.Verdict> verdicts) {
        Acquaintance other = acquaintances.get(address);
        Acquaintance.Dispatch dispatch = other == null ? null : other.dispatch;
        if (other == null
                || dispatch == null
                || dispatch.parcel().number() != number
                || verdicts.size() != dispatch.letters().size()) {
            return;
        }
        other.dispatch = null;
        other.slowness -= other.failures == 0 && other.slowness > 0 ? 1 : 0;
        other.failures = 0;
        Bookmark bookmark = other.bookmark(dispatch.parcel().toCarry());
        for (int i = 0; i < verdicts.size(); i++) {
            Letter letter = dispatch.letters().get(i);
            Parcel.Verdict verdict = verdicts.get(i);
            if (verdict.standing() != Standing.PENDING) {
                bookmark.hurry();
                addresser.report(letter, Map.of(other.card.name(), verdict.standing()));
            }
            if (verdict.send() && dispatch.parcel().entries().get(i).event() == null) {
                other.asked.add(letter);
            } else if (verdict.later()) {
                bookmark.putOff(letter, host.now());
            }
        }
        host.shelf().sync();
        serve(other);
    }

    private void wake(Acquaintance other, long atMs) {
        if (atMs < other.wakesMs) {
            other.wakesMs = atMs;
            host.agenda().after(atMs - host.now(), () -> {
                if (other.wakesMs == atMs) {
                    other.wakesMs = Long.MAX_VALUE;
                    serve(other);
                }
            });
        }
    }

    private void serve(Acquaintance other) {
        if (!other.present || other.dispatch != null) {
            return;
        }
        long backlogMs = mesh.link().backlogMs();
        // After a while it queues up all the same, or steady multicast would shut it out.
        if (backlogMs > MAX_BACKLOG_MS && host.random().nextInt(4) > 0) {
            wake(other, host.now() + MAX_BACKLOG_MS);
            return;
        }
        Bookmark bookmark = other.bookmark(other.takesCopies());
        Packing packing = pack(other);
        if (packing.isEmpty() && bookmark.dueMs() <= host.now()) {
            bookmark.goBack();
            packing = pack(other);
        }
        if (!packing.isEmpty()) {
            dispatch(other, packing.finish(parcels++ & 0x3FFF));
        } else {
            wake(other, Math.min(packing.readyMs, bookmark.dueMs()));
            if (other.owedHello) {
                send(
                        other,
                        Card.of(self, letters).write(other.card.name().isEmpty() ? Card.WHO : Card.HELLO, new Packer()),
                        Urgency.CONTROL);
            }
        }
    }

    private Packing pack(Acquaintance other) {
        LinkSettings radio = mesh.link().settings();
        Packing packing = new Packing(
                self,
                letters,
                other,
                Math.max(300, Math.min(radio.bytesPerSecond() / 8, Math.min(8192, 16 * radio.mtu()))));
        packing.addAsked();
        if (packing.isEmpty()
                && packing.addRegistrations(registry)
                && !other.card.name().isEmpty()) {
            boolean outboxFirst = !other.takesCopies() && mesh.isMulticasting().getAsBoolean();
            packing.addDockets(
                    outboxFirst ? Math.min(host.now() + 500, other.arrivedMs + OUTBOX_FIRST_MS) : Long.MIN_VALUE);
        }
        return packing;
    }

    private void dispatch(Acquaintance other, Acquaintance.Dispatch dispatch) {
        Packer message =
                dispatch.parcel().write(self.name, Card.of(self, letters).write(Card.PARCEL, new Packer()));
        LinkSettings radio = mesh.link().settings();
        long patienceMs = PATIENCE_MS
                + 4 * radio.millisFor(message.size() + radio.mtu())
                + PATIENCE_PER_FRAGMENT_MS * message.size() / radio.mtu();
        long waitMs = mesh.link().backlogMs() + (patienceMs << other.slowness);
        other.dispatch = dispatch;
        if (!send(other, message, Urgency.DATA)) {
            part(other);
            return;
        }
        host.counters().count("sent.parcels");
        host.counters()
                .count(
                        "sent.letters",
                        dispatch.parcel().entries().stream()
                                .filter(entry -> entry.event() != null)
                                .count());
        // The task holds the number alone, so that the events are not kept in memory.
        int number = dispatch.parcel().number();
        host.agenda().after(waitMs, () -> {
            if (other.dispatch != null && other.dispatch.parcel().number() == number) {
                unanswered(other, waitMs);
            }
        });
    }

    private void unanswered(Acquaintance other, long waitedMs) {
        // One that is heard, and yet has not answered in time, may be far away on slow radios.
        boolean heard = host.now() - other.heardMs < waitedMs;
        other.slowness = heard ? Math.min(other.slowness + 1, MAX_SLOWNESS) : other.slowness;
        if (++other.failures >= TRIES && !heard) {
            part(other);
        } else {
            other.recall();
            serve(other);
        }
    }

    private void part(Acquaintance other) {
        other.recall();
        other.present = false;
        present.remove(other);
        lost.run();
    }

    private boolean send(Acquaintance other, Packer message, Urgency urgency) {
        other.owedHello = false;
        return mesh.post().reaches(other.address) && mesh.post().send(other.address, Service.CUSTODY, message, urgency);
    }
}
