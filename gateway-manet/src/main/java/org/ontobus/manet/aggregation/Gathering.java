package org.ontobus.manet.aggregation;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * One node's part in bringing in one epoch. In its turn it broadcasts its load to its parent, which confirms all its
 * children with one receipt. Without one, it tries another parent, and then has the link deliver the load. What comes
 * after its turn is passed on at once.
 *
 * <p>A parent is nearer to the asker, or as near and of a lower address, so nothing goes round in a circle.
 */
final class Gathering {
    private static final int MAX_PARENTS = 8;
    private static final int MAX_CONFIRMED = 32;
    /** What the link adds to a frame at most, when it is sealed. */
    private static final int WRAPPING_BYTES = 32;
    /** What comes late within this time shares a frame. */
    private static final int BATCH_MS = 20;

    private static final Comparator<Place> NEARER =
            Comparator.comparingInt(Place::depth).thenComparingInt(Place::address);

    private final Host host;
    private final Link link;
    private final Call call;
    private final int epoch;
    private final Place place;
    private final NavigableSet<Place> parents = new TreeSet<>(NEARER);
    private final Set<Integer> had = new HashSet<>();
    private final Set<Integer> unconfirmed = new LinkedHashSet<>();
    private Load load;
    private @Nullable Place awaited;
    private int deepest;
    private boolean turnOver;
    private boolean ended;

    private record Place(int depth, int address) {}

    /** {@code call} is the latest that was heard, which may be an earlier epoch's. */
    Gathering(Host host, Link link, Call call, int epoch, int depth) {
        this.host = host;
        this.link = link;
        this.call = call;
        this.epoch = epoch;
        place = new Place(depth, host.address());
        deepest = depth;
        load = new Load(call.question());
    }

    int depth() {
        return place.depth;
    }

    /** The greatest depth that has reported by way of this node. */
    int deepest() {
        return deepest;
    }

    /** Reports after those that are farther out. The first part of a turn is for hearing of better parents. */
    void awaitTurn() {
        host.jittered(
                (long) Math.max(0, call.horizon() - place.depth) * call.turnMs() + part(10), part(25), this::takeTurn);
    }

    /** For a node that has missed the call, and with it its turn. */
    void hurry() {
        turnOver = true;
    }

    void heardOf(int neighbour, int depth) {
        Place other = new Place(depth, neighbour);
        if (NEARER.compare(other, place) < 0 && parents.add(other)) {
            if (parents.size() > MAX_PARENTS) {
                parents.pollLast();
            }
            deliverSoon();
        }
    }

    void take(Partial partial, boolean spare) {
        if (had.containsAll(partial.nodes())) {
            host.counters().count("repeated.partials");
        } else if (had.size() + partial.nodes().size() > 2 * Partial.MAX_NODES || !load.add(partial, spare)) {
            host.counters().drop("too-many-partials");
        } else {
            had.addAll(partial.nodes());
        }
    }

    void heard(int neighbour, Report report, Unpacker rest) {
        heardOf(neighbour, report.depth());
        if (report.kind() == Report.Kind.RECEIPT) {
            if (rest.list(MAX_CONFIRMED, Unpacker::i32).contains(host.address())
                    && awaited != null
                    && awaited.address == neighbour) {
                awaited = null;
            }
        } else if (report.kind() == Report.Kind.DELIVERY || rest.i32() == host.address()) {
            deepest = Math.max(deepest, rest.upTo(Multicast.MAX_HOPS + 1));
            Load.read(call.question(), rest).forEach(this::take);
            if (report.kind() == Report.Kind.OFFER) {
                confirmSoon(neighbour);
            }
            deliverSoon();
        }
    }

    /** Gives what it still holds, which at the asker is the answer. */
    Partial end() {
        ended = true;
        if (place.depth > 0 && !load.isEmpty()) {
            host.counters().drop("no-parent");
        }
        return unload().settle();
    }

    private void takeTurn() {
        turnOver = true;
        if (!ended && !load.isEmpty() && !parents.isEmpty()) {
            Place first = parents.first();
            offer(unload(), first, sent -> offerAgain(sent, first));
        }
    }

    /** The first may have moved away. A nearer node has its turn still to come, while one as near must pass it on alone. */
    private void offerAgain(Load sent, Place first) {
        Place second = parents.higher(first);
        if (second == null) {
            deliver(sent, first);
        } else if (second.depth < place.depth) {
            offer(sent.doubted(), second, again -> deliver(again, second));
        } else {
            offer(sent, first, again -> deliver(again.doubted(), second));
        }
    }

    private void offer(Load sent, Place parent, Consumer<Load> unanswered) {
        Packer frame = sent.write(begin(Report.Kind.OFFER).i32(parent.address).u8(deepest));
        // Every neighbour would ask for the fragments of a broadcast.
        if (frame.size() > link.settings().mtu() - WRAPPING_BYTES) {
            deliver(sent, parent);
            return;
        }
        awaited = parent;
        host.counters().count("sent.partials");
        link.broadcast(frame, Urgency.CONTROL);
        host.jittered(part(35), part(10), () -> {
            if (awaited != null) {
                unanswered.accept(sent);
            }
        });
    }

    private void deliverSoon() {
        if (turnOver && !load.isEmpty()) {
            host.jittered(1, BATCH_MS, () -> {
                if (!load.isEmpty() && !parents.isEmpty()) {
                    deliver(unload(), parents.first());
                }
            });
        }
    }

    private void deliver(Load sent, Place parent) {
        host.counters().count("sent.partials");
        link.send(parent.address, sent.write(begin(Report.Kind.DELIVERY).u8(deepest)), Urgency.CONTROL, () -> {
            parents.remove(parent);
            sent.forEach((partial, spare) -> {
                if (ended || !load.add(partial, true)) {
                    host.counters().drop(ended ? "no-parent" : "too-many-partials");
                }
            });
            host.counters().count("rerouted.partials");
            deliverSoon();
        });
    }

    /** A child that there is no room for will have the link confirm it. */
    private void confirmSoon(int child) {
        if (unconfirmed.isEmpty()) {
            host.jittered(part(25), part(5), () -> {
                link.broadcast(
                        begin(Report.Kind.RECEIPT).list(unconfirmed, (each, out) -> out.i32(each)), Urgency.ANSWER);
                unconfirmed.clear();
            });
        }
        if (unconfirmed.size() < MAX_CONFIRMED) {
            unconfirmed.add(child);
        }
    }

    private Load unload() {
        Load full = load;
        load = new Load(call.question());
        return full;
    }

    private Packer begin(Report.Kind kind) {
        return new Report(call.tag(), epoch, place.depth, kind).begin();
    }

    private int part(int percent) {
        return call.turnMs() * percent / 100;
    }
}
