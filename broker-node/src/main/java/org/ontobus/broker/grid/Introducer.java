package org.ontobus.broker.grid;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Keeps knocking at the named peers and the remembered neighbours, until each has a link. Artemis itself tries its static
 * connectors only until one answers, and gives up a node that has stopped cleanly, so a grid could stay split for good.
 */
final class Introducer implements AutoCloseable {
    private static final int THREADS = 16;
    private static final long PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(500);

    private final List<Endpoint> named;
    private final Roll roll;
    private final Wires wires;
    private final Map<Endpoint, Door> doors = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(), // At most one task a door.
            Threads.named("introducer"),
            new ThreadPoolExecutor.DiscardPolicy());

    private static final class Door {
        final AtomicBoolean busy = new AtomicBoolean();
        volatile @Nullable UUID node;
        volatile boolean tried;
        volatile boolean open;
        volatile long triedNs;
        volatile String refusal = "";
    }

    Introducer(List<Endpoint> named, Roll roll, Wires wires) {
        this.named = named;
        this.roll = roll;
        this.wires = wires;
        threads.allowCoreThreadTimeOut(true);
    }

    /** Called by one thread at a time. */
    void tick() {
        Set<Endpoint> wanted = new HashSet<>(named);
        for (Peer peer : roll.peers()) {
            if (!isServed(peer.id())) {
                peer.known.addresses().forEach(address -> wanted.add(Endpoint.parse(address)));
            }
        }
        doors.keySet().retainAll(wanted);
        for (Endpoint address : wanted) {
            Door door = doors.computeIfAbsent(address, unused -> new Door());
            UUID node = door.node;
            boolean served = node != null && (node.equals(wires.self()) || isServed(node));
            if (!served
                    && (!door.tried || roll.now() - door.triedNs > PAUSE_NS)
                    && door.busy.compareAndSet(false, true)) {
                threads.execute(Threads.guarded(() -> knock(address, door)));
            }
        }
    }

    /** Whether every door has been tried, and all that answered have been heard. */
    boolean isSettled() {
        // A neighbour's door is forgotten once its link is up, which is before it is heard.
        boolean heard = roll.peers().stream().allMatch(peer -> peer.reachable || !wires.isConnected(peer.id()));
        return heard
                && doors.values().stream().allMatch(door -> {
                    UUID node = door.node;
                    return door.tried && (!door.open || node == null || roll.isReachable(node) || roll.isRetired(node));
                });
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        doors.forEach((address, door) -> {
            if (!door.refusal.isEmpty()) {
                warnings.add("there is no link to the node at " + address + ": " + door.refusal);
            }
        });
        return warnings;
    }

    /** Whether every named peer is on the roll. One that answers a knock gets there a moment later. */
    boolean hasMetAll() {
        return strangers().isEmpty()
                && doors.values().stream()
                        .map(door -> door.node)
                        .allMatch(node -> node == null || node.equals(wires.self()) || roll.peer(node) != null);
    }

    /** The named peers that have never answered, and are not known to be a node's standby. */
    List<Endpoint> strangers() {
        Set<String> known = roll.peers().stream()
                .flatMap(peer -> peer.known.addresses().stream())
                .collect(Collectors.toSet());
        return named.stream()
                .filter(address -> doors.getOrDefault(address, new Door()).node == null)
                .filter(address -> !known.contains(address.toString()) && !address.equals(wires.backup()))
                .toList();
    }

    /** A knock writes nothing to the journal once the roll is closed, and may hang until it times out, so it is not waited for. */
    @Override
    public void close() {
        threads.getQueue().clear();
        threads.shutdown();
    }

    /** A node that has fallen silent on a live link may have retired this one, which only a knock is told. */
    private boolean isServed(UUID node) {
        Peer peer = roll.peer(node);
        return wires.isConnected(node) && (peer == null || peer.hello == null || peer.reachable);
    }

    private void knock(Endpoint address, Door door) {
        try {
            UUID node = wires.introduce(address);
            door.node = node == null ? door.node : node;
            door.open = node != null;
            door.refusal = "";
        } catch (RefusedException e) {
            door.open = false;
            door.refusal = e.problems().get(0).message();
            if (e.code() == Code.RETIRED) {
                roll.retireSelf();
            }
        } finally {
            door.triedNs = roll.now();
            door.tried = true;
            door.busy.set(false);
            roll.stir();
        }
    }
}
