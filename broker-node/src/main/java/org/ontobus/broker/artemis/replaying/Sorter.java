package org.ontobus.broker.artemis.replaying;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Pressure;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.delivering.Post;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.routing.FaultLog;
import org.ontobus.broker.routing.Member;
import org.ontobus.ontology.problems.Versions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes this node's letters in the order in which they were committed, and holds back those of a subscription whose replay is under way.
 * Only such an order can say whether a follower got an event before its ending came, since both may be in open transactions. Leaving a
 * queue, and all that comes of it, are one transaction.
 */
final class Sorter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sorter.class);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration SWEEPING = Duration.ofSeconds(10);
    private static final int BATCH = 200;
    private static final int BATCH_BYTES = 1 << 20;

    private final EventServer server;
    private final Members members;
    private final Holds holds;
    private final Inbox letters;
    private final Inbox held;
    private final Queue heldQueue;
    private final Pressure pressure;
    private final Following following;
    private final Batch batch;
    private final ScheduledExecutorService thread = Threads.single("sorter");
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable work = Threads.guarded(this::work);
    private long unreadable;

    private interface Step {
        void take(Letter letter) throws Exception;
    }

    Sorter(
            EventServer server,
            Members members,
            Holds holds,
            Inbox letters,
            Pressure pressure,
            Following following,
            Batch batch) {
        this.server = server;
        this.members = members;
        this.holds = holds;
        this.letters = letters;
        this.pressure = pressure;
        this.following = following;
        this.batch = batch;
        held = new Inbox(server, Addresses.HELD);
        heldQueue = Objects.requireNonNull(server.locateQueue(Addresses.HELD));
    }

    void start() {
        thread.execute(Threads.guarded(() -> {
            batch.settleIn();
            try {
                for (Holds.Hold hold : holds.all()) {
                    if (!hold.counted) {
                        Post.put(held, new Letter(Letter.Kind.TAIL, members.self, hold.queue, List.of()), false, null);
                    }
                }
                letters.open(this::wake);
                held.open(this::wake);
            } catch (Exception e) {
                throw new IllegalStateException("the letters on events' lives cannot be read", e);
            }
        }));
        Threads.repeat(thread, PAUSE, work);
        Threads.repeat(thread, SWEEPING, following::sweep);
    }

    long backlog() {
        return letters.backlog() + held.backlog();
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
        try {
            drain(letters, letter -> true, this::sort);
            review();
            drain(held, this::isLetGo, this::release);
            if (batch.commit()) {
                wake();
            }
        } catch (Exception | Error e) {
            try {
                letters.rollBack(batch.abandon());
                held.rollBack(batch.abandon());
            } catch (Exception further) {
                e.addSuppressed(further);
            }
            throw new IllegalStateException("the letters on events' lives could not be sorted", e);
        }
    }

    private void drain(Inbox queue, Predicate<Letter> ready, Step step) throws Exception {
        long bytes = 0;
        for (int count = 0; count < BATCH && bytes < BATCH_BYTES; count++) {
            Transport.Mail mail = queue.peek();
            if (mail == null) {
                return;
            }
            Letter letter = read(mail);
            if (letter != null) {
                if (!ready.test(letter)) {
                    return;
                }
                step.take(letter);
                bytes += letter.items().stream()
                        .mapToLong(item -> item.body().length)
                        .sum();
            }
            queue.acknowledge(batch.transaction());
        }
    }

    /** One that is damaged holds up no other. One of a later release stays, with all behind it. */
    private @Nullable Letter read(Transport.Mail mail) {
        try {
            return Letter.read(mail.taken());
        } catch (RuntimeException e) {
            if (Versions.isLater(e)) {
                throw e;
            } else if (FaultLog.isDue(++unreadable)) {
                LOG.error("a letter on events' lives cannot be read, and is dropped", e);
            }
            return null;
        }
    }

    private void sort(Letter letter) throws Exception {
        Holds.Hold hold = holds.of(letter.queue());
        if (letter.kind() == Letter.Kind.LIVE) {
            List<Letter.Item> items = following.note(letter.items());
            holdBack(letter.with(items));
            following.serve(items, member -> holds.of(Members.idOf(member)) == null);
            return;
        }
        Member<Target> member = members.withQueue(letter.queue());
        if (member != null) {
            following.replay(member, letter.items(), hold == null || !hold.waiting ? null : hold);
        }
        if (hold != null) {
            hold.heardNs = System.nanoTime();
            if (letter.kind() == Letter.Kind.COMPLETE && hold.complete.add(letter.from())) {
                holds.save(hold, batch);
            }
        }
    }

    private void holdBack(Letter letter) throws Exception {
        if (holds.all().isEmpty()) {
            return;
        }
        List<Set<Long>> keys =
                letter.items().stream().map(item -> Set.copyOf(item.keys())).toList();
        for (Holds.Hold hold : holds.all()) {
            Member<Target> member = members.withQueue(hold.queue);
            List<Letter.Item> own = new ArrayList<>();
            for (int i = 0; member != null && i < keys.size(); i++) {
                Letter.Item item = letter.items().get(i);
                if (keys.get(i).contains(member.key())) {
                    own.add(item.to(List.of(member.key())));
                } else if (member.record().follows() && item.vitals().endsAny()) {
                    own.add(item.to(List.of()));
                }
            }
            if (member != null && !own.isEmpty()) {
                Post.put(
                        held,
                        new Letter(Letter.Kind.LIVE, letter.from(), hold.queue, own),
                        Members.isDurable(member),
                        batch.transaction());
                count(hold, 1);
            }
        }
    }

    /** A subscription that is full stops its replay, and order is given up before the held letters grow beyond their bound. */
    private void review() throws Exception {
        for (Holds.Hold hold : holds.all()) {
            Member<Target> member = following.memberOf(hold.queue);
            if (member != null
                    && hold.waiting
                    && (holds.isDue(hold)
                            || pressure.gate().before(member.queue(), false) != null
                            || heldQueue.getPersistentSize()
                                    >= pressure.bounds().inbox())) {
                hold.waiting = false;
                hold.fromMeshes.clear();
                following.endReplay(member);
                holds.save(hold, batch);
            }
            if (member == null || (!hold.waiting && hold.isEmpty())) {
                holds.end(hold, batch);
            }
        }
    }

    private void count(Holds.Hold hold, int letters) {
        hold.held += letters;
        batch.unlessCommitted(() -> hold.held -= letters);
    }

    private boolean isLetGo(Letter letter) {
        Holds.Hold hold = holds.of(letter.queue());
        return hold == null || !hold.waiting;
    }

    private void release(Letter letter) throws Exception {
        Holds.Hold hold = holds.of(letter.queue());
        following.serve(letter.items(), member -> Members.idOf(member) == letter.queue());
        if (hold == null) {
            return;
        }
        if (letter.kind() == Letter.Kind.TAIL) {
            hold.counted = true;
        } else if (hold.counted) {
            count(hold, -1);
        }
        if (hold.isEmpty()) {
            holds.end(hold, batch);
        }
    }
}
