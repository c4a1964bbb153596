package org.ontobus.manet.lives;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Data;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * A gateway's side of {@link Replays}: a part for each request, so that the peer sets the pace. Used on the station's thread.
 *
 * <pre>
 * peer → gateway   ASK     request:4  part  interest, with part 0
 * gateway → peer   PART or LAST  request:4  part  events      WAIT request:4  part  soon:1      UNKNOWN request:4  part
 * </pre>
 */
public final class Replayer {
    static final int ASK = 0;
    static final int PART = 1;
    static final int LAST = 2;
    static final int WAIT = 3;
    static final int UNKNOWN = 4;
    static final int MAX_EVENTS = 16;

    private static final int MAX_OPEN = 32;
    private static final int MAX_PART_BYTES = 8 << 10;
    private static final long LIFE_MS = 60_000;

    /** A request is put off while the radio is this far behind, so that replays cannot crowd out news. */
    private static final long BUSY_MS = 500;

    private final Host host;
    private final Link link;
    private final Post post;
    private final Runnable wanted;
    private final Lapsing<List<Integer>, Replay> replays;
    private long servedMs = Long.MIN_VALUE / 2;

    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    private record Queued(Fate fate, byte[] packed) {}

    /** {@code wanted} is run when a replay needs events. */
    public Replayer(Host host, Link link, Post post, Runnable wanted) {
        this.host = host;
        this.link = link;
        this.post = post;
        this.wanted = wanted;
        replays = new Lapsing<>(host.agenda(), LIFE_MS, 8 * MAX_OPEN);
        post.on(Service.REPLAY, this::asked);
    }

    /** Those that need more events, with how many each has room for. Whoever calls this often is taken to be filling them. */
    public Map<Replay, Integer> open() {
        servedMs = host.now();
        Map<Replay, Integer> open = new LinkedHashMap<>();
        replays.values().stream()
                .filter(replay -> !replay.whole)
                .forEach(replay -> open.put(replay, MAX_EVENTS - replay.queue.size()));
        return open;
    }

    /** Takes back what has not gone yet, and is ended by this event. */
    public void withdraw(Fate ender) {
        for (Replay replay : replays.values()) {
            int before = replay.queue.size();
            replay.queue.removeIf(each -> ender.hasOvertaken(each.fate));
            IntStream.range(replay.queue.size(), before)
                    .forEach(unused -> host.counters().drop("superseded"));
        }
    }

    private void asked(int peer, Unpacker message) {
        if (message.u8() != ASK) {
            return;
        }
        List<Integer> key = List.of(peer, message.i32());
        long part = message.number();
        Replay replay = replays.get(key);
        if (replay == null
                && part == 0
                && replays.values().stream().filter(each -> !each.whole).count() < MAX_OPEN) {
            replay = new Replay(key, Interest.read(message));
            host.counters().count("gateway.replays");
        }
        if (replay != null) {
            replays.put(key, replay);
            replay.asked(part);
        } else {
            post.send(
                    peer,
                    Service.REPLAY,
                    part == 0 ? head(WAIT, key, part).u8(0) : head(UNKNOWN, key, part),
                    Urgency.CONTROL);
        }
    }

    private static Packer head(int kind, List<Integer> key, long part) {
        return new Packer().u8(kind).i32(key.get(1)).number(part);
    }

    /** That for one subscription of one peer. */
    public final class Replay {
        private final List<Integer> key;
        private final Interest interest;
        private final Deque<Queued> queue = new ArrayDeque<>();
        private @Nullable Packer last;
        private long next;
        private boolean awaited;
        private boolean whole;

        private Replay(List<Integer> key, Interest interest) {
            this.key = key;
            this.interest = interest;
        }

        public Interest interest() {
            return interest;
        }

        public void add(Envelope envelope, Edition edition) {
            byte[] packed = edition.pack(envelope);
            if (packed.length > Data.MAX_PAYLOAD_BYTES) {
                host.counters().drop("too-large");
            } else {
                queue.add(new Queued(Fate.of(envelope), packed));
            }
        }

        /** Sends what has been added, if the peer waits for it. {@code all} says that no more will be. */
        public void flush(boolean all) {
            whole |= all;
            for (Iterator<Queued> each = queue.iterator(); each.hasNext(); ) {
                if (each.next().fate.expiresMs() <= host.clock().millis()) {
                    each.remove();
                    host.counters().drop("expired");
                }
            }
            if (!awaited || (queue.isEmpty() && !whole)) {
                return;
            }
            List<byte[]> events = new ArrayList<>();
            int room = Math.min(MAX_PART_BYTES, link.settings().bytesPerSecond());
            while (!queue.isEmpty()
                    && events.size() < MAX_EVENTS
                    && (events.isEmpty() || queue.element().packed.length <= room)) {
                room -= queue.element().packed.length;
                events.add(queue.remove().packed);
            }
            awaited = false;
            last = head(whole && queue.isEmpty() ? LAST : PART, key, next++)
                    .list(events, (event, out) -> out.bytes(event));
            host.counters().count("gateway.replayed", events.size());
            send(last, Urgency.DATA);
            wanted.run();
        }

        /** The peer then asks anew. */
        public void abandon() {
            replays.remove(key);
        }

        private void asked(long part) {
            boolean again = awaited;
            if (link.backlogMs() > BUSY_MS) {
                send(head(WAIT, key, part).u8(1), Urgency.CONTROL);
            } else if (part == next - 1 && last != null) {
                send(last, Urgency.DATA);
            } else if (part == next) {
                awaited = true;
                flush(false);
                wanted.run();
                boolean served = host.now() - servedMs < BUSY_MS * 4;
                if (awaited && (again || !served)) {
                    send(head(WAIT, key, part).u8(served ? 1 : 0), Urgency.CONTROL);
                }
            } else if (part > next) {
                send(head(UNKNOWN, key, part), Urgency.CONTROL);
            }
        }

        private void send(Packer message, Urgency urgency) {
            post.send(key.get(0), Service.REPLAY, message, urgency);
        }
    }
}
