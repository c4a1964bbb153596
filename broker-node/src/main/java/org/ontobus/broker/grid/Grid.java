package org.ontobus.broker.grid;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.storage.GridStore;
import org.ontobus.broker.storage.Member;
import org.ontobus.ontology.problems.RefusedException;

/** One node's part in a grid. A node with no peers has one too, since others may come to it. Safe for any thread. */
public final class Grid implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration SLOW_TICK = Duration.ofMillis(500);
    private static final Duration SETTLING = Duration.ofSeconds(10);
    private static final int MOST_SETTLING_ROUNDS = 30;
    private static final int WITNESSES = 3;

    private final GridSettings settings;
    private final GridStore store;
    private final Wires wires;
    private final Roll roll;
    private final Logbook logbook;
    private final Signals signals;
    private final Calls calls;
    private final Board board;
    private final Introducer introducer;
    private final LinkWatch links;
    private final Calls.Service<Present, Absent> absent;
    private final ScheduledExecutorService thread = Threads.single("grid");

    /** Apart, so that a node that is busy with a long page is not taken for dead. */
    private final ScheduledExecutorService pulse = Threads.single("pulse");

    private volatile @Nullable Greeter greeter;

    record Present(Set<UUID> nodes) {}

    record Absent(List<GridStore.Posting> postings) {}

    /** {@code ticker} gives nanoseconds since any fixed point. */
    public Grid(GridSettings settings, Wires wires, GridStore store, InstantSource clock, LongSupplier ticker) {
        this.settings = settings;
        this.store = store;
        this.wires = wires;
        // By the clock too, so that a node that is restored from an old backup is not taken for an echo of its past.
        long run = store.update(self -> new GridStore.Self(
                        Math.max(self.run() + 1, clock.millis()), self.registrar(), self.submitted(), self.retired()))
                .run();
        roll = new Roll(new Member(wires.self(), settings.name()), store, wires, ticker);
        logbook = new Logbook(store, roll, wires);
        signals = new Signals(roll, wires, run, thread);
        calls = new Calls(roll, signals);
        board = new Board(roll, store, signals, thread);
        introducer = new Introducer(settings.peers(), roll, wires);
        links = new LinkWatch(roll, wires, settings.stuckAfter());
        absent = calls.offer(
                "absent",
                Present.class,
                Absent.class,
                present -> new Absent(store.postings().stream()
                        .filter(posting -> !present.nodes.contains(posting.node()))
                        .toList()));
    }

    public GridSettings settings() {
        return settings;
    }

    public GridStore store() {
        return store;
    }

    public Roll roll() {
        return roll;
    }

    public Logbook logbook() {
        return logbook;
    }

    public Calls calls() {
        return calls;
    }

    public Board board() {
        return board;
    }

    /** Names who takes the signals of one kind, on the grid's thread. Only before the grid is started. */
    public <T> void listen(Class<T> kind, BiConsumer<UUID, ? super T> reader) {
        signals.on(kind, (from, signal) -> reader.accept(from.id(), signal));
    }

    /** Sends a signal, which may be lost or come twice. */
    public void tell(UUID node, Object signal) {
        signals.send(node, signal);
    }

    /** Whether it knows of no other node, and was told of none. */
    public boolean isAlone() {
        return settings.peers().isEmpty() && roll.peers().isEmpty();
    }

    /** Restores what the others have posted, and gets in touch. {@code onNews} must not block. */
    public void start(Supplier<Hello.Standing> standing, Runnable onNews) {
        board.open();
        Greeter started = new Greeter(roll, wires, signals, settings.chain(), standing, () -> {
            board.nudge();
            roll.stir();
            onNews.run();
        });
        greeter = started;
        wires.onSignal(signals::receive);
        introducer.tick();
        Threads.repeat(pulse, TICK, started::tick);
        Threads.repeat(pulse, TICK, introducer::tick);
        Threads.repeat(pulse, SLOW_TICK, links::look);
        Threads.repeat(thread, TICK, board::tick);
        Threads.repeat(thread, SLOW_TICK, board.copies::tick);
    }

    /** Tells the others at once where this node stands. */
    public void announce() {
        Greeter started = greeter;
        if (started != null) {
            pulse.execute(Threads.guarded(started::tick));
        }
    }

    /**
     * Waits until this node and all that answer have each other's postings, for as long as that makes progress. Then it
     * asks them for the durable postings of the nodes that are away.
     */
    public void settle() {
        long steps = -1;
        for (int round = 0; round < MOST_SETTLING_ROUNDS && steps != board.copies.steps(); round++) {
            steps = board.copies.steps();
            if (roll.await(this::isSettled, SETTLING)) {
                break;
            }
        }
        List<Peer> reachable = roll.reachable();
        Present present = new Present(Stream.concat(reachable.stream().map(Peer::id), Stream.of(wires.self()))
                .collect(Collectors.toSet()));
        for (Peer witness : reachable.subList(0, Math.min(WITNESSES, reachable.size()))) {
            try {
                List<GridStore.Posting> postings = absent.ask(witness.id(), present, SETTLING).postings;
                CompletableFuture.runAsync(() -> board.copies.supplement(postings), thread)
                        .join();
            } catch (RefusedException goneMeanwhile) {
                // The others may know as much.
            }
        }
    }

    /** Whether every node that it knows, or was told of, has said where it stands since this one started. */
    public boolean hasHeardAll() {
        return introducer.hasMetAll() && roll.peers().stream().allMatch(peer -> peer.hello != null);
    }

    /** Whether it has read to the end what each reachable node has posted. */
    public boolean isInformed() {
        return roll.reachable().stream().allMatch(board.copies::isWhole);
    }

    public List<GridStatus.LinkStatus> links() {
        return links.look();
    }

    public long signalsDropped() {
        return signals.dropped.sum();
    }

    public List<String> warnings() {
        return roll.isSelfRetired()
                ? List.of(GridStatus.retirement(settings.name()))
                : Stream.of(introducer.warnings(), links.warnings(), wires.turnedAway())
                        .flatMap(List::stream)
                        .toList();
    }

    /** The named peers that have never answered. */
    public List<Endpoint> strangers() {
        return introducer.strangers();
    }

    /** Ends all waiting for other nodes, so that those who wait can be stopped. */
    public void leave() {
        roll.close();
    }

    @Override
    public void close() {
        leave();
        wires.onSignal(bytes -> {});
        Threads.stop(pulse);
        introducer.close();
        calls.close();
        Threads.stop(thread);
        board.close();
    }

    private boolean isSettled() {
        return introducer.isSettled()
                && roll.reachable().stream()
                        .allMatch(peer -> board.copies.isWhole(peer)
                                && board.isCovered(peer)
                                && Objects.requireNonNull(peer.hello).reachable().stream()
                                        .allMatch(node -> roll.isReachable(node) || roll.isRetired(node)));
    }
}
