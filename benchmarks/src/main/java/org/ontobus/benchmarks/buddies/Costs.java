package org.ontobus.benchmarks.buddies;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.correlation.queries.placing.Relief;

/** The paper's cost of each kind of system, which is that of its busiest peer, in seconds. The source is one more peer. */
record Costs(Overlay overlay, Kind kind) {
    private static final int SEEDS = 10;

    /** With this exponent, the strongest of so many ranks is ten times the weakest. */
    private static final int RANKS = 316;

    private static final double THETA = 0.4;

    double traditional() {
        return overlay.queries * kind.toServe();
    }

    double grouped() {
        return overlay.peers.stream().mapToInt(peer -> peer.alone.all().size()).sum() * kind.toServe();
    }

    double sharingAlone() {
        return Math.max(
                overlay.requests.size() * kind.toServe(),
                overlay.peers.stream().mapToInt(peer -> peer.served).max().orElse(0) * kind.toSend());
    }

    /** The mean of ten draws of the iso-peers, and of the peers' powers if they are unequal. As in the paper, feeding an iso-peer is free. */
    double withIsoPeers(int percent, Policy policy, boolean unequal) {
        return percent == 0
                ? sharingAlone()
                : IntStream.range(0, SEEDS)
                        .mapToDouble(seed -> draw(percent, policy, unequal, new Random(seed)))
                        .average()
                        .orElseThrow();
    }

    /** What feeding them would cost the source. */
    double feeding(int percent) {
        return isoPeers(percent, new Random(0)).size() * Kind.STREAM_SECONDS;
    }

    private List<UUID> isoPeers(int percent, Random random) {
        List<UUID> readers = overlay.peers.stream().map(Overlay.Peer::self).toList();
        Relief relief = new Relief(new Relief.Terms(Relief.Strategy.ISO_PEER, 1, percent), random);
        relief.look(new Relief.Load(1, readers.size(), readers, Set.of()));
        return relief.relays();
    }

    /** A ping waits behind the work that a peer has taken on. */
    private double draw(int percent, Policy policy, boolean unequal, Random random) {
        List<UUID> relays = isoPeers(percent, random);
        double[] power = overlay.peers.stream()
                .mapToDouble(peer -> unequal ? Math.pow(1 + random.nextInt(RANKS), -THETA) : 1)
                .toArray();
        double[] work = overlay.peers.stream()
                .mapToDouble(peer -> peer.served * kind.toSend())
                .toArray();
        List<Chooser> choosers = overlay.peers.stream()
                .map(peer -> new Chooser(policy, random, peer.number))
                .toList();
        ToDoubleFunction<UUID> roundTrip = relay -> {
            int number = overlay.peer(relay).number;
            return 1000 * (2 * Kind.MESSAGE_SECONDS + work[number] / power[number]);
        };
        for (Overlay.Peer asker : overlay.requests) {
            work[overlay.peer(choosers.get(asker.number).choose(relays, roundTrip)).number] += kind.toServe();
        }
        return IntStream.range(0, work.length)
                .mapToDouble(i -> work[i] / power[i])
                .max()
                .orElseThrow();
    }
}
