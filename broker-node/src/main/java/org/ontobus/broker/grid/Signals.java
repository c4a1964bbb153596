package org.ontobus.broker.grid;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries what nodes tell each other, as JSON, ahead of the events on each link. A signal for several nodes crosses a link
 * once. It is not stored, and is dropped where a link is down, so whoever needs an answer asks again. Safe for any thread.
 */
final class Signals {
    private static final Logger LOG = LoggerFactory.getLogger(Signals.class);
    private static final int FORMAT = 1;
    private static final int MOST_HOPS = 255;
    private static final int MOST_WAITING = 10_000;

    final LongAdder dropped = new LongAdder();

    private final AtomicLong refused = new AtomicLong();
    private final Roll roll;
    private final Wires wires;
    private final long run;
    private final Executor thread;
    private final Semaphore room = new Semaphore(MOST_WAITING);
    private final Map<String, BiConsumer<Peer, JsonNode>> readers = new ConcurrentHashMap<>();

    record Signal(int format, UUID from, long run, List<UUID> to, int hops, String kind, JsonNode body) {}

    Signals(Roll roll, Wires wires, long run, Executor thread) {
        this.roll = roll;
        this.wires = wires;
        this.run = run;
        this.thread = thread;
    }

    /** The reader is called on the grid's thread. A signal's kind is its class's name. */
    <T> void on(Class<T> kind, BiConsumer<Peer, T> reader) {
        if (readers.put(kind.getSimpleName(), (from, body) -> reader.accept(from, Json.read(body, kind))) != null) {
            throw new IllegalStateException("two kinds of signal are called " + kind.getSimpleName());
        }
    }

    void send(UUID to, Object body) {
        send(List.of(to), body);
    }

    void send(List<UUID> to, Object body) {
        pass(new Signal(FORMAT, roll.self().id(), run, to, 0, body.getClass().getSimpleName(), Json.tree(body)));
    }

    void receive(byte[] bytes) {
        Signal signal;
        try {
            signal = read(bytes);
        } catch (RefusedException e) {
            dropped.increment();
            if (Long.bitCount(refused.incrementAndGet()) == 1) {
                LOG.warn("{}", e.getMessage());
            }
            return;
        }
        Peer from = roll.meet(signal.from);
        if (from == null || signal.run < from.run || signal.hops > MOST_HOPS) {
            dropped.increment();
            return;
        }
        from.run = signal.run;
        from.heardNs = roll.now();
        pass(signal);
        BiConsumer<Peer, JsonNode> reader = readers.get(signal.kind);
        if (reader == null || !signal.to.contains(roll.self().id())) {
            return;
        }
        if (!room.tryAcquire()) {
            dropped.increment();
            return;
        }
        thread.execute(Threads.guarded(() -> {
            room.release();
            if (signal.run == from.run && !roll.isRetired(from.id())) {
                reader.accept(from, signal.body);
            }
        }));
    }

    static Signal read(byte[] bytes) {
        JsonNode tree = Json.read(bytes, JsonNode.class);
        Versions.require("a signal of another node", tree.path("format").asLong(), FORMAT);
        return Json.read(tree, Signal.class);
    }

    private void pass(Signal signal) {
        signal.to.stream()
                .filter(node -> !node.equals(roll.self().id()))
                .collect(Collectors.groupingBy(roll::way))
                .forEach((link, nodes) -> {
                    Signal onward = new Signal(
                            FORMAT, signal.from, signal.run, nodes, signal.hops + 1, signal.kind, signal.body);
                    if (wires.isConnected(link) && !wires.signal(link, Json.bytes(onward))) {
                        dropped.increment();
                    }
                });
    }
}
