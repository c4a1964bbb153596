package org.ontobus.manet.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;

/** Sends frames by urgency at the radio's rate, and keeps each for as long as a neighbour may ask for it again. */
final class Sender {
    private static final int MAX_HELD_BYTES = 4 << 20;
    private static final int MAX_HELD = 4096;
    private static final int TRIES = 5;

    /** Timers are coarse, so a radio that has been idle may catch up by this much. */
    private static final int BURST_MS = 2;

    private final Host host;
    private final LinkSettings settings;
    private final Wrapper wrapper;
    private final Map<Urgency, Deque<Transfer>> queues = new EnumMap<>(Urgency.class);
    private final Map<Integer, Transfer> held = new LinkedHashMap<>();
    private int heldBytes;
    private int numbered;
    private double freeAtMs = Double.NEGATIVE_INFINITY;
    private boolean waiting;

    Sender(Host host, LinkSettings settings, Wrapper wrapper) {
        this.host = host;
        this.settings = settings;
        this.wrapper = wrapper;
    }

    int room() {
        return settings.mtu() - wrapper.overhead();
    }

    void send(int to, byte[] frame, Urgency urgency, Runnable failed) {
        if (frame.length > Link.MAX_FRAME_BYTES || !makeRoom(frame.length, urgency)) {
            host.counters().drop(frame.length > Link.MAX_FRAME_BYTES ? "too-large" : "radio-busy");
            host.agenda().after(0, failed);
            return;
        }
        numbered = (numbered + 1) & Integer.MAX_VALUE;
        Transfer transfer = new Transfer(numbered, to, frame, urgency, failed, host.now(), room());
        held.put(transfer.number, transfer);
        heldBytes += frame.length;
        BitSet all = new BitSet();
        all.set(0, transfer.pieces);
        queue(transfer, all);
    }

    void confirmed(int neighbour, int number) {
        Transfer transfer = held.get(number);
        if (transfer != null && transfer.to == neighbour) {
            release(transfer);
        }
    }

    void missing(int number, BitSet pieces) {
        Transfer transfer = held.get(number);
        if (transfer != null && !pieces.isEmpty() && pieces.length() <= transfer.pieces) {
            host.counters().count("repaired.fragments", pieces.cardinality());
            transfer.tries = 0;
            queue(transfer, pieces);
        }
    }

    /** How long the radio will take over what is queued. */
    long backlogMs() {
        double backlogMs = Math.max(0, freeAtMs - host.now());
        for (Deque<Transfer> queue : queues.values()) {
            for (Transfer transfer : queue) {
                backlogMs += settings.pauseMs(transfer.unsentBytes() + wrapper.overhead());
            }
        }
        return (long) backlogMs;
    }

    /** What is only kept for repairs goes first, and then the latest data, for the sake of what is more urgent. */
    private boolean makeRoom(int bytes, Urgency urgency) {
        while (heldBytes + bytes > MAX_HELD_BYTES || held.size() >= MAX_HELD) {
            Transfer spare = held.values().stream()
                    .filter(transfer -> !transfer.isDirected() && transfer.unsent.isEmpty())
                    .findFirst()
                    .orElse(null);
            Deque<Transfer> data = queueOf(Urgency.DATA);
            if (spare != null) {
                release(spare);
            } else if (urgency != Urgency.DATA && !data.isEmpty()) {
                fail(data.getLast(), "radio-busy");
            } else {
                return false;
            }
        }
        return true;
    }

    private void queue(Transfer transfer, BitSet pieces) {
        if (transfer.unsent.isEmpty()) {
            transfer.turn++;
            queueOf(transfer.urgency).add(transfer);
        }
        transfer.unsent.or(pieces);
        pump();
    }

    private void pump() {
        for (Transfer transfer = next(); transfer != null && !waiting; transfer = next()) {
            if (host.now() - transfer.bornMs > Link.LIFE_MS) {
                fail(transfer, "radio-busy");
            } else if (freeAtMs > host.now()) {
                waiting = true;
                host.agenda().after((long) Math.ceil(freeAtMs - host.now()), () -> {
                    waiting = false;
                    pump();
                });
            } else {
                transmit(transfer);
            }
        }
    }

    private @Nullable Transfer next() {
        for (Deque<Transfer> queue : queues.values()) {
            if (!queue.isEmpty()) {
                return queue.element();
            }
        }
        return null;
    }

    private Deque<Transfer> queueOf(Urgency urgency) {
        return queues.computeIfAbsent(urgency, unused -> new ArrayDeque<>());
    }

    private void transmit(Transfer transfer) {
        byte[] datagram = wrapper.wrap(transfer.takeNext());
        freeAtMs = Math.max(freeAtMs, (double) host.now() - BURST_MS) + settings.pauseMs(datagram.length);
        host.counters().count("sent.datagrams");
        host.counters().count("sent.bytes", datagram.length);
        host.counters().count(requireNonNull(Frame.of(transfer.frame[0])).counter, datagram.length);
        host.radio().transmit(datagram);
        if (transfer.unsent.isEmpty()) {
            queueOf(transfer.urgency).remove();
            await(transfer);
        }
    }

    private void await(Transfer transfer) {
        if (!transfer.isDirected() && transfer.pieces == 1) {
            release(transfer);
            return;
        }
        int turn = transfer.turn;
        long waitMs = transfer.isDirected()
                ? settings.patienceMs() * ++transfer.tries
                : settings.patienceMs() * Assemblies.PATIENCE_IN_ALL;
        host.jittered(waitMs, 20, () -> {
            if (transfer.turn == turn && held.containsKey(transfer.number)) {
                unanswered(transfer);
            }
        });
    }

    private void unanswered(Transfer transfer) {
        if (!transfer.isDirected()) {
            release(transfer);
        } else if (transfer.tries >= TRIES) {
            fail(transfer, "unconfirmed");
        } else {
            // The last fragment makes the neighbour say what else it lacks.
            BitSet last = new BitSet();
            last.set(transfer.pieces - 1);
            queue(transfer, last);
        }
    }

    private void fail(Transfer transfer, String reason) {
        release(transfer);
        host.counters().drop(reason);
        host.agenda().after(0, transfer.failed);
    }

    private void release(Transfer transfer) {
        held.remove(transfer.number);
        heldBytes -= transfer.frame.length;
        if (!transfer.unsent.isEmpty()) {
            queueOf(transfer.urgency).remove(transfer);
        }
    }
}
