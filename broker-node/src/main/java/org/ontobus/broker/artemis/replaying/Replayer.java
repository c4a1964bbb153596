package org.ontobus.broker.artemis.replaying;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Gate;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.delivering.Post;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.lifecycle.Entry;
import org.ontobus.broker.lifecycle.Kept;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.lifecycle.Page;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Sieve;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Sends this node's active events to the subscriptions that are owed them, a page at a time, on a thread of its own. Those that begin
 * together read each event once, through one index. A page's letters and the replays' progress are one transaction.
 */
public final class Replayer implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration SWEEPING = Duration.ofSeconds(2);
    private static final int MOST_WAVES = 4;
    private static final int MOST_IN_A_WAVE = 1000;
    private static final int PAGE = 500;
    private static final int PAGE_BYTES = 256 << 10;

    /** From so many subscriptions on, a wave's pages get smaller, since each may need a copy. */
    private static final int FEW = 16;

    /** While more waits for the sorter or a link, a replay slows down, so that other events are not long behind it. */
    private static final long CROWDED_BYTES = 1 << 20;

    private static final int MOST_YIELDING_MS = 200;

    private final EventServer server;
    private final Starts starts;
    private final ActiveSet active;
    private final Subscriptions<Target> subscriptions;
    private final Post post;
    private final Gate gate;
    private final Roll roll;
    private final Batch batch;
    private final Outgoing outgoing;
    private final ScheduledExecutorService thread = Threads.single("replayer");
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable work = Threads.guarded(this::work);
    private final Deque<Wave> waves = new ArrayDeque<>();
    private final Set<Start> paused = new HashSet<>();

    private record Wave(Map<Start, Member<Target>> members, Sieve<Start> sieve) {
        Member<Target> memberOf(Start start) {
            return Objects.requireNonNull(members.get(start));
        }
    }

    Replayer(
            EventServer server,
            Starts starts,
            ActiveSet active,
            Subscriptions<Target> subscriptions,
            Post post,
            Gate gate,
            Roll roll) {
        this.server = server;
        this.starts = starts;
        this.active = active;
        this.subscriptions = subscriptions;
        this.post = post;
        this.gate = gate;
        this.roll = roll;
        batch = new Batch(server);
        outgoing = new Outgoing(server.getStorageManager());
    }

    /** A subscription whose type is gone matches nothing. */
    public static <T> void admit(Sieve<T> sieve, T key, Member<Target> member) {
        try {
            sieve.add(key, member.record(), member.recipient());
        } catch (RefusedException asleep) {
            // Its status says so.
        }
    }

    /** The headers and properties of an event's message, which is decoded only for a filter that asks for one. */
    public static Function<String, @Nullable Object> properties(Kept kept) {
        return name ->
                Incoming.kept(Outgoing.unpack(kept.message()), Limits.WIDEST).property(name);
    }

    void start() {
        thread.execute(batch::settleIn);
        starts.onDue(this::wake);
        Threads.repeat(thread, PAUSE, () -> {
            paused.forEach(starts::wake);
            paused.clear();
            wake();
        });
        Threads.repeat(thread, SWEEPING, () -> {
            starts.sweep();
            active.advance();
        });
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void wake() {
        if (woken.compareAndSet(false, true)) {
            thread.execute(work);
        }
    }

    private void work() {
        woken.set(false);
        if (thread.isShutdown() || !server.isActive()) {
            return;
        }
        if (waves.size() < MOST_WAVES) {
            gather();
        }
        Wave wave = waves.poll();
        if (wave == null) {
            return;
        }
        wake();
        wave.members.entrySet().removeIf(each -> !each.getKey().posted || pauses(each.getKey(), each.getValue()));
        Map<Start, Member<Target>> members = wave.members;
        int share = Math.max(1, members.size() / FEW);
        Page page = active.turn(
                members.keySet().stream().map(start -> start.cursor).toList(), PAGE / share, PAGE_BYTES / share);
        try {
            send(wave, page);
        } catch (Exception | Error e) {
            active.takeBack(page);
            paused.addAll(members.keySet());
            try {
                batch.abandon().rollback();
            } catch (Exception further) {
                e.addSuppressed(further);
            }
            throw new IllegalStateException("active events could not be replayed", e);
        }
        members.keySet().removeIf(start -> active.isThrough(start.cursor));
        if (!members.isEmpty()) {
            waves.add(wave);
        }
    }

    private void gather() {
        List<Start> due = starts.takeDue(MOST_IN_A_WAVE);
        if (due.isEmpty()) {
            return;
        }
        Wave wave = new Wave(new HashMap<>(), subscriptions.sieve());
        for (Start start : due) {
            Member<Target> member = starts.memberOf(start);
            if (waves.stream().anyMatch(other -> other.members.containsKey(start))) {
                paused.add(start);
            } else if (member != null
                    && !(start.complete && active.isThrough(start.cursor))
                    && !pauses(start, member)) {
                start.latecomers.forEach(each -> each.open(member, subscriptions::sieve, post, outgoing));
                wave.members.put(start, member);
                admit(wave.sieve, start, member);
            }
        }
        waves.addFirst(wave);
    }

    /** A replay stands still while its subscription, or the way there, is full or away. */
    private boolean pauses(Start start, Member<Target> member) {
        if (roll.isReachable(start.id.home()) && gate.before(member.queue(), true) == null) {
            return false;
        }
        active.lighten(start.cursor);
        paused.add(start);
        return true;
    }

    private void send(Wave wave, Page page) throws Exception {
        Map<Start, List<Letter.Item>> items = match(wave, page);
        List<Start> completed = new ArrayList<>();
        for (Start start : wave.members.keySet()) {
            boolean completes = !start.complete && start.latecomers.isEmpty() && active.isThrough(start.cursor);
            List<Letter.Item> own = items.getOrDefault(start, List.of());
            if (completes || !own.isEmpty()) {
                Letter letter = new Letter(
                        completes ? Letter.Kind.COMPLETE : Letter.Kind.REPLAYED,
                        roll.self().id(),
                        start.id.queue(),
                        own);
                boolean local = start.id.home().equals(roll.self().id());
                post.send(
                        start.id.home(),
                        letter,
                        !local || Members.isDurable(wave.memberOf(start)),
                        batch.transaction());
                starts.save(start, start.complete || completes, batch);
            }
            if (completes) {
                completed.add(start);
            }
        }
        batch.commit();
        completed.forEach(start -> start.complete = true);
        Set<UUID> homes = items.keySet().stream().map(start -> start.id.home()).collect(Collectors.toSet());
        for (int waited = 0;
                waited < MOST_YIELDING_MS && homes.stream().anyMatch(home -> gate.ahead(home) > CROWDED_BYTES);
                waited++) {
            Thread.sleep(1);
        }
    }

    private Map<Start, List<Letter.Item>> match(Wave wave, Page page) {
        Map<Start, List<Letter.Item>> items = new HashMap<>();
        for (Entry entry : page.entries()) {
            Vitals vitals = entry.vitals();
            if (!wave.sieve.mayWant(vitals.types())) {
                continue;
            }
            Predicate<Start> owed = start -> page.isDue(entry, start.cursor)
                    && !vitals.mesh().equals(wave.memberOf(start).mesh());
            BiConsumer<Start, String> missed = (start, reason) -> {
                if (owed.test(start)) {
                    subscriptions.miss(wave.memberOf(start), reason);
                }
            };
            try {
                Kept kept = Kept.unpack(vitals, entry.body(), wave.sieve.ontology());
                wave.sieve.match(kept.stamp(), properties(kept), missed).stream()
                        .filter(owed)
                        .forEach(start -> items.computeIfAbsent(start, unused -> new ArrayList<>())
                                .add(Letter.Item.replayed(vitals, entry.body())));
            } catch (RefusedException unreadable) {
                wave.members.keySet().forEach(start -> missed.accept(start, String.valueOf(unreadable.getMessage())));
            }
        }
        return items;
    }
}
