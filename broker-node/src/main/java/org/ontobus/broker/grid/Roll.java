package org.ontobus.broker.grid;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.storage.GridStore;
import org.ontobus.broker.storage.Member;
import org.ontobus.ontology.problems.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The other nodes, and the ways to them. Artemis forgets a node that stops, and this does not, until it is retired. Safe for
 * any thread, and read without a lock.
 */
public final class Roll {
    private static final Logger LOG = LoggerFactory.getLogger(Roll.class);
    private static final long SILENCE_NS = TimeUnit.SECONDS.toNanos(5);
    private static final int POLL_MS = 50;

    private final Member self;
    private final GridStore store;
    private final Wires wires;
    private final LongSupplier ticker;
    private final Map<UUID, Peer> peers = new ConcurrentHashMap<>();
    private final Object news = new Object();
    private volatile Map<UUID, UUID> ways = Map.of();
    private volatile Set<UUID> retired = Set.of();
    private volatile boolean selfRetired;
    private volatile boolean closed;

    Roll(Member self, GridStore store, Wires wires, LongSupplier ticker) {
        this.self = self;
        this.store = store;
        this.wires = wires;
        this.ticker = ticker;
        selfRetired = store.self().retired();
        store.nodes().forEach(known -> peers.put(known.id(), new Peer(known)));
        findWays();
    }

    public Member self() {
        return self;
    }

    public Collection<Peer> peers() {
        return peers.values();
    }

    public @Nullable Peer peer(UUID node) {
        return peers.get(node);
    }

    public List<Peer> reachable() {
        return peers.values().stream().filter(Peer::isReachable).toList();
    }

    public boolean isReachable(UUID node) {
        Peer peer = peers.get(node);
        return peer == null ? node.equals(self.id()) : peer.reachable;
    }

    public boolean isRetired(UUID node) {
        return retired.contains(node);
    }

    /** Whether this node has ever been told that it is retired. Its own log ends before that entry. */
    public boolean isSelfRetired() {
        return selfRetired;
    }

    public String nameOf(UUID node) {
        Peer peer = peers.get(node);
        return peer != null ? peer.name() : node.equals(self.id()) ? self.name() : node.toString();
    }

    /** The link that leads to a node. Where none does yet, events wait as if for a link of its own. */
    public UUID way(UUID node) {
        return ways.getOrDefault(node, node);
    }

    /** Waits for something that depends on other nodes, and returns whether it came about in time. */
    public boolean await(BooleanSupplier condition, Duration patience) {
        long deadline = now() + patience.toNanos();
        try {
            synchronized (news) {
                while (!condition.getAsBoolean()) {
                    if (closed || now() - deadline >= 0) {
                        return false;
                    }
                    news.wait(POLL_MS);
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Has those who wait look again. */
    public void stir() {
        synchronized (news) {
            news.notifyAll();
        }
    }

    long now() {
        return ticker.getAsLong();
    }

    /** Null for this node itself, and for one that is retired. */
    @Nullable
    Peer meet(UUID node) {
        Peer peer = peers.get(node);
        return peer != null ? peer : add(node);
    }

    synchronized void note(Peer peer, UnaryOperator<GridStore.Acquaintance> change) {
        GridStore.Acquaintance next = change.apply(peer.known);
        if (!next.equals(peer.known) && peers.containsKey(peer.id())) {
            store.save(next);
            peer.known = next;
            next.onward().forEach(this::meet);
            findWays();
        }
    }

    /** Brings up to date who is reachable, and returns whether that has changed. */
    boolean review() {
        boolean changed = false;
        for (Peer peer : peers.values()) {
            boolean reachable =
                    peer.hello != null && now() - peer.heardNs < SILENCE_NS && wires.isConnected(way(peer.id()));
            if (reachable != peer.reachable && !closed) {
                if (reachable) {
                    LOG.info("the node {} is in touch", Problem.printable(peer.name()));
                } else {
                    LOG.warn(
                            "the node {} is out of touch; events for its durable subscriptions wait here",
                            Problem.printable(peer.name()));
                }
            }
            changed |= reachable != peer.reachable;
            peer.reachable = reachable;
        }
        return changed;
    }

    synchronized void retire(Set<UUID> nodes) {
        retired = Set.copyOf(nodes);
        for (UUID node : nodes) {
            Peer peer = peers.remove(node);
            if (peer != null) {
                peer.reachable = false;
                store.forget(node);
            }
        }
        findWays();
    }

    synchronized void retireSelf() {
        if (!selfRetired && !closed) {
            selfRetired = true;
            store.update(own -> new GridStore.Self(own.run(), own.registrar(), own.submitted(), true));
        }
    }

    /** It waits for a note that is being stored. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        stir();
    }

    private synchronized @Nullable Peer add(UUID node) {
        if (node.equals(self.id()) || retired.contains(node)) {
            return null;
        }
        return peers.computeIfAbsent(node, unused -> {
            GridStore.Acquaintance known = new GridStore.Acquaintance(node, "", List.of(), List.of());
            store.save(known);
            return new Peer(known);
        });
    }

    private void findWays() {
        ways = Ways.from(
                peers.values().stream().filter(Peer::isNeighbour).map(Peer::id).toList(), node -> {
                    Peer peer = peers.get(node);
                    return peer == null ? List.of() : peer.known.onward();
                });
    }
}
