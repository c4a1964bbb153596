package org.ontobus.manet.fetching;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Definitions;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.JoinQuery;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** Gets full events from the {@link Lender}s of the gateways in reach, trying one after another. */
public final class Fetcher {
    private static final int MAX_OPEN = 16;
    private static final long LOOK_AGAIN_MS = 250;
    private static final long RETRY_MS = 3_000;
    private static final int TRIES_OF_ONE = 3;

    private final Host host;
    private final Post post;
    private final Multicast multicast;
    private final Definitions definitions;
    private final Map<Long, Fetch> open = new HashMap<>();
    private long requests;

    /** How a fetch has ended. */
    public sealed interface Result {
        record Found(Envelope envelope, Edition edition) implements Result {}

        /** All gateways in reach have said that they do not have it. */
        record Missing() implements Result {}

        record Failed(String reason) implements Result {}
    }

    public Fetcher(Host host, Post post, Multicast multicast, Definitions definitions) {
        this.host = host;
        this.post = post;
        this.multicast = multicast;
        this.definitions = definitions;
        post.on(Service.FULL_EVENTS, this::answered);
    }

    /** {@code done} is called once. {@code patience} is for each step forward, so a large event may take longer. */
    public void fetch(String id, Duration patience, Consumer<Result> done) {
        if (open.size() >= MAX_OPEN) {
            done.accept(new Result.Failed(MAX_OPEN + " events are being fetched already"));
            return;
        }
        Fetch fetch = new Fetch(requests++, id, patience.toMillis(), done);
        open.put(fetch.request, fetch);
        fetch.watch();
    }

    private void answered(int gateway, Unpacker message) {
        int kind = message.u8();
        Fetch fetch = open.get(message.number());
        if (fetch != null && kind == Lender.NONE) {
            fetch.lacking.add(gateway);
            fetch.ask();
        } else if (fetch != null && kind == Lender.PART) {
            fetch.take(
                    gateway,
                    message.upTo(Lender.MAX_BYTES),
                    message.upTo(Lender.MAX_BYTES),
                    message.i32(),
                    message.rest());
        }
    }

    private final class Fetch {
        final long request;
        final Set<Integer> lacking = new HashSet<>();
        private final String id;
        private final long patienceMs;
        private final Consumer<Result> done;
        private Packer parts = new Packer();
        private int size = -1;
        private int checksum;
        private int gateway;
        private int tries;
        private long progressMs = host.now();
        private long askedMs = Long.MIN_VALUE / 2;

        Fetch(long request, String id, long patienceMs, Consumer<Result> done) {
            this.request = request;
            this.id = id;
            this.patienceMs = patienceMs;
            this.done = done;
        }

        void watch() {
            if (!open.containsKey(request)) {
                return;
            }
            host.agenda().after(LOOK_AGAIN_MS, this::watch);
            if (host.now() - progressMs >= patienceMs) {
                end(new Result.Failed(gateway == 0 ? "no gateway is in reach" : "the gateway does not answer"));
            } else if (parts.size() == size) {
                unpack();
            } else if (host.now() - askedMs >= RETRY_MS) {
                ask();
            }
        }

        void ask() {
            List<Integer> gateways = multicast.sources().stream()
                    .filter(query -> query.advert().hasRole(Advert.GATEWAY) && !lacking.contains(query.origin()))
                    .sorted(Comparator.comparingInt(JoinQuery::hops).thenComparingInt(JoinQuery::origin))
                    .map(JoinQuery::origin)
                    .toList();
            if (gateways.isEmpty() && !lacking.isEmpty()) {
                end(new Result.Missing());
            } else if (!gateways.isEmpty()) {
                if (!gateways.contains(gateway) || tries >= TRIES_OF_ONE) {
                    gateway = gateways.get((gateways.indexOf(gateway) + 1) % gateways.size());
                    tries = 0;
                }
                tries++;
                askedMs = host.now();
                post.send(
                        gateway,
                        Service.FULL_EVENTS,
                        new Packer()
                                .u8(Lender.ASK)
                                .number(request)
                                .number(parts.size())
                                .text(id),
                        Urgency.CONTROL);
            }
        }

        void take(int from, int offset, int whole, int sum, byte[] part) {
            if (offset != parts.size() || parts.size() == size) {
                return;
            }
            // An event with a key may have been updated since the first part.
            boolean fits = (offset == 0 || (whole == size && sum == checksum)) && offset + part.length <= whole;
            parts = fits ? parts.raw(part) : new Packer();
            size = fits ? whole : -1;
            checksum = sum;
            gateway = from;
            tries = 0;
            progressMs = fits && part.length > 0 ? host.now() : progressMs;
            if (parts.size() == size) {
                unpack();
            } else {
                ask();
            }
        }

        private void unpack() {
            try {
                byte[] packed = parts.toBytes();
                Edition edition = definitions.obtain(Edition.idIn(packed), gateway);
                if (edition != null) {
                    end(new Result.Found(edition.unpack(packed, host.clock().instant()), edition));
                } else if (definitions.isHopeless(Edition.idIn(packed))) {
                    end(new Result.Failed("the definition of its type cannot be had"));
                }
            } catch (Garbage e) {
                host.counters().drop("garbage");
                end(new Result.Failed("the gateway's answer is no event"));
            }
        }

        private void end(Result result) {
            open.remove(request);
            done.accept(result);
        }
    }
}
