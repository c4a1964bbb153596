package org.ontobus.manet.lives;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Definitions;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.JoinQuery;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * Gets the grid's active events for a peer's new subscriptions, each from the nearest gateway's {@link Replayer}. It asks only a
 * gateway that holds the peer's lease, so no event falls between the active ones and the live ones.
 */
public final class Replays {
    private static final long LOOK_AGAIN_MS = 200;
    private static final long RETRY_MS = 3_000;
    private static final int TRIES_OF_ONE = 4;

    private final Host host;
    private final Post post;
    private final Multicast multicast;
    private final Definitions definitions;
    private final IntPredicate holdsLease;
    private final Map<Integer, Replay> open = new HashMap<>();

    /** Called on the station's thread. */
    interface Listener {
        /** While it is, no more events are asked for. */
        boolean isBehind();

        /** Whether a gateway is there to send the rest. */
        void flowing(boolean flowing);

        void replayed(Envelope envelope, Edition edition);

        void ended();
    }

    public Replays(Host host, Post post, Multicast multicast, Definitions definitions, IntPredicate holdsLease) {
        this.host = host;
        this.post = post;
        this.multicast = multicast;
        this.definitions = definitions;
        this.holdsLease = holdsLease;
        post.on(Service.REPLAY, this::answered);
    }

    /** Goes on until it has them all, however long no gateway is in reach, or until the result is run. */
    Runnable ask(Interest interest, Listener listener) {
        Replay replay = new Replay(interest, listener);
        replay.beginAt(0);
        host.agenda().after(0, replay::watch);
        return () -> open.remove(replay.request, replay);
    }

    private void answered(int gateway, Unpacker message) {
        int kind = message.u8();
        Replay replay = open.get(message.i32());
        if (replay == null || replay.gateway != gateway || message.number() != replay.part) {
            return;
        }
        if (kind == Replayer.UNKNOWN) {
            replay.beginAt(gateway);
        } else if (kind == Replayer.WAIT) {
            replay.tries = 0;
            replay.listener.flowing(message.u8() == 1);
        } else if (kind == Replayer.PART || kind == Replayer.LAST) {
            replay.take(message.list(Replayer.MAX_EVENTS, Unpacker::bytes), kind == Replayer.LAST);
        }
    }

    private final class Replay {
        final Interest interest;
        final Listener listener;
        int request;
        int gateway;
        long part;
        int tries;
        private long dueMs;

        Replay(Interest interest, Listener listener) {
            this.interest = interest;
            this.listener = listener;
        }

        void beginAt(int other) {
            open.remove(request, this);
            do {
                request = host.random().nextInt();
            } while (open.putIfAbsent(request, this) != null);
            gateway = other;
            part = 0;
            tries = 0;
            dueMs = host.now();
        }

        void watch() {
            if (equals(open.get(request))) {
                host.agenda().after(LOOK_AGAIN_MS, this::watch);
                askIfDue();
            }
        }

        void take(List<byte[]> events, boolean last) {
            tries = 0;
            if (events.stream()
                    .map(Edition::idIn)
                    .anyMatch(id -> definitions.obtain(id, gateway) == null && !definitions.isHopeless(id))) {
                return;
            }
            listener.flowing(true);
            part++;
            events.forEach(this::deliver);
            if (last) {
                open.remove(request);
                listener.ended();
            } else {
                dueMs = host.now();
                askIfDue();
            }
        }

        private void deliver(byte[] packed) {
            Edition edition = definitions.obtain(Edition.idIn(packed), gateway);
            try {
                if (edition == null) {
                    host.counters().drop("no-definition");
                } else {
                    host.counters().count("replayed.events");
                    listener.replayed(edition.unpack(packed, host.clock().instant()), edition);
                }
            } catch (Garbage e) {
                host.counters().drop("garbage");
            }
        }

        private void askIfDue() {
            if (host.now() < dueMs || listener.isBehind()) {
                return;
            }
            List<Integer> gateways = multicast.sources().stream()
                    .filter(query -> query.advert().hasRole(Advert.GATEWAY) && holdsLease.test(query.origin()))
                    .sorted(Comparator.comparingInt(JoinQuery::hops).thenComparingInt(JoinQuery::origin))
                    .map(JoinQuery::origin)
                    .toList();
            if (gateways.isEmpty() || tries >= TRIES_OF_ONE) {
                listener.flowing(false);
            } else if (gateway == 0) {
                listener.flowing(true);
            }
            if (gateways.isEmpty()) {
                return;
            }
            int next = gateways.get((gateways.indexOf(gateway) + 1) % gateways.size());
            if (next != gateway && (!gateways.contains(gateway) || tries >= TRIES_OF_ONE)) {
                beginAt(next);
            }
            tries++;
            dueMs = host.now() + RETRY_MS;
            Packer message = new Packer().u8(Replayer.ASK).i32(request).number(part);
            if (part == 0) {
                new Interest(interest.type(), interest.channel(), interest.selector(), Map.of()).write(message);
            }
            post.send(gateway, Service.REPLAY, message, Urgency.CONTROL);
        }
    }
}
