package org.ontobus.broker.grid;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.storage.GridStore;

/** Says {@link Hello} every second, and at once when there is news, and notes what the others say. Safe for any thread. */
final class Greeter {
    private static final long PERIOD_NS = TimeUnit.SECONDS.toNanos(1);

    private final Roll roll;
    private final Wires wires;
    private final Signals signals;
    private final boolean chain;
    private final Supplier<Hello.Standing> standing;
    private final Runnable onNews;
    private @Nullable Hello last;
    private Set<UUID> lastRecipient = Set.of();
    private long lastNs;

    Greeter(
            Roll roll,
            Wires wires,
            Signals signals,
            boolean chain,
            Supplier<Hello.Standing> standing,
            Runnable onNews) {
        this.roll = roll;
        this.wires = wires;
        this.signals = signals;
        this.chain = chain;
        this.standing = standing;
        this.onNews = onNews;
        signals.on(Hello.class, this::heard);
    }

    synchronized void tick() {
        wires.connected().forEach(this::linked);
        if (roll.review()) {
            onNews.run();
        }
        Hello hello = new Hello(
                roll.self().name(), ids(peer -> chain && peer.isNeighbour()), ids(Peer::isReachable), standing.get());
        Set<UUID> recipient = Set.copyOf(ids(peer -> wires.isConnected(roll.way(peer.id()))));
        if (!hello.equals(last) || !recipient.equals(lastRecipient) || roll.now() - lastNs >= PERIOD_NS) {
            last = hello;
            lastRecipient = recipient;
            lastNs = roll.now();
            signals.send(List.copyOf(recipient), hello);
        }
    }

    private void linked(UUID node, List<Endpoint> addresses) {
        Peer peer = roll.meet(node);
        if (peer != null && !addresses.isEmpty()) {
            roll.note(
                    peer,
                    known -> new GridStore.Acquaintance(
                            node,
                            known.name(),
                            addresses.stream().map(Endpoint::toString).toList(),
                            known.onward()));
        }
    }

    private void heard(Peer from, Hello hello) {
        roll.note(
                from, known -> new GridStore.Acquaintance(known.id(), hello.name(), known.addresses(), hello.onward()));
        if (!hello.equals(from.hello) || !from.reachable) {
            from.hello = hello;
            tick();
            onNews.run();
        }
    }

    private List<UUID> ids(Predicate<Peer> wanted) {
        return roll.peers().stream().filter(wanted).map(Peer::id).sorted().toList();
    }
}
