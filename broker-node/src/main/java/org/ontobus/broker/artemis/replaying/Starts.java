package org.ontobus.broker.artemis.replaying;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.storing.LifeShelf;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.events.Life;

/**
 * Begins a replay, once on each node, for each new subscription that starts with the active events. Each event is numbered before it is
 * matched, and each such subscription once it is indexed: what has a lower number is replayed, and what has a higher one is live. So there
 * is no gap and no repeat, and no publisher waits. Safe for any thread.
 */
public final class Starts {
    private final Members members;
    private final ActiveSet active;
    private final LifeShelf shelf;
    private final Holds holds;
    private final Grid grid;
    private final Board.Column<Posted> column;
    private final List<ReplaySource> sources = new CopyOnWriteArrayList<>();
    private final Map<Start.Id, Start> byId = new HashMap<>();
    private final Map<Long, Group> groups = new ConcurrentHashMap<>();

    /** The starts that the nodes have posted, with their subscriptions' keys, and the same the other way round. */
    private final Map<Start.Id, Long> keys = new HashMap<>();

    private final Map<Long, Set<Start.Id>> posted = new HashMap<>();
    private final Set<Start> due = ConcurrentHashMap.newKeySet();
    private volatile Runnable wake = () -> {};

    /** A subscription that was new on the posting node. A stored format. */
    record Posted(long key) {}

    /** The parts of one subscription. */
    private static final class Group {
        final List<Member<Target>> parts = new ArrayList<>(1);
        volatile long since;
        volatile @Nullable Start latest;

        Group(long since) {
            this.since = since;
        }
    }

    Starts(Members members, ActiveSet active, LifeShelf shelf, Holds holds, Grid grid) {
        this.members = members;
        this.active = active;
        this.shelf = shelf;
        this.holds = holds;
        this.grid = grid;
        shelf.load(LifeShelf.Kind.START, (record, in) -> {
            Start start = Start.read(record, in, active, this::wake);
            Start earlier = byId.put(start.id, start);
            if (earlier != null) {
                discard(earlier);
            }
        });
        column = grid.board().column("start", Posted.class, new Board.Reader<>() {
            @Override
            public void put(UUID node, String key, Posted value) {
                post(new Start.Id(node, Long.parseLong(key)), value.key);
            }

            @Override
            public void remove(UUID node, String key) {
                withdraw(new Start.Id(node, Long.parseLong(key)));
            }
        });
    }

    /** Before the node takes clients. */
    public void add(ReplaySource source) {
        sources.add(source);
    }

    /** Before a subscription of this node is indexed. */
    synchronized void joining(Member<Target> member, boolean made) throws Exception {
        Start.Id id = new Start.Id(members.self, Members.idOf(member));
        if (made && groups.containsKey(member.key())) {
            // The note keeps a restart from taking it for one whose start a crash has lost.
            Start none = new Start(id, member.key(), 0, new ActiveSet.Progress(0, List.of()), active, this::wake);
            none.complete = true;
            none.posted = true;
            keep(none, Members.isDurable(member));
        } else if (!byId.containsKey(id)) {
            holds.begin(member);
        }
    }

    synchronized void joined(Member<Target> member) {
        groups.computeIfAbsent(member.key(), unused -> new Group(member.since(shelf::next)))
                .parts
                .add(member);
        Start.Id id = new Start.Id(members.self, Members.idOf(member));
        Start known = byId.get(id);
        if (id.queue() == 0) {
            review(member.key());
        } else if (known != null && known.cursor.since() == 0) {
            known.posted = true;
        } else {
            column.post(Long.toString(id.queue()), new Posted(member.key()), Members.isDurable(member));
            post(id, member.key());
        }
    }

    synchronized void left(Member<Target> member) {
        groups.computeIfPresent(
                member.key(), (unused, group) -> group.parts.remove(member) && group.parts.isEmpty() ? null : group);
        Start.Id id = new Start.Id(members.self, Members.idOf(member));
        if (id.queue() != 0) {
            column.withdraw(Long.toString(id.queue()));
            withdraw(id);
            Optional.ofNullable(byId.remove(id)).ifPresent(this::discard);
        }
    }

    boolean isReplayed(Member<Target> member, Stamp stamp, Life life, long number) {
        Group group = groups.get(member.key());
        if (life.expires() != null
                && !life.isCancellation()
                && number <= (group == null ? member.since(shelf::next) : group.since)) {
            return true;
        }
        Start start = group == null ? null : group.latest;
        return start != null
                && !start.latecomers.isEmpty()
                && start.latecomers.stream().anyMatch(each -> each.isOwed(stamp));
    }

    void onDue(Runnable value) {
        wake = value;
    }

    void wake(Start start) {
        due.add(start);
        wake.run();
    }

    /** Hands over up to so many that have something to send. */
    List<Start> takeDue(int most) {
        List<Start> taken = due.stream().limit(most).toList();
        taken.forEach(due::remove);
        return taken;
    }

    /** The part that has begun it, or null while that is not known here. */
    synchronized @Nullable Member<Target> memberOf(Start start) {
        Group group = start.posted ? groups.get(start.key) : null;
        return group == null
                ? null
                : group.parts.stream()
                        .filter(part -> members.nodeOf(part).equals(start.id.home()))
                        .findFirst()
                        .orElse(null);
    }

    /** Stores how far it has come, in place of the last record. */
    synchronized void save(Start start, boolean complete, Batch batch) throws Exception {
        if (start.record != 0) {
            long record = shelf.next();
            Transaction transaction = batch.transaction();
            shelf.put(record, LifeShelf.Kind.START, start.write(active.progress(start.cursor), complete), transaction);
            transaction.addOperation(new TransactionOperationAbstract() {
                @Override
                public void afterCommit(Transaction committed) {
                    replace(start, record);
                }
            });
        }
    }

    /** Forgets those whose subscriptions have ended. A posting also goes when its node is silent, and may then come back. */
    synchronized void sweep() {
        Roll roll = grid.roll();
        Set<UUID> heard = new HashSet<>(Set.of(members.self));
        List<Peer> reachable = roll.reachable();
        if (grid.isInformed()) {
            reachable.forEach(peer -> heard.add(peer.id()));
        }
        byId.values().removeIf(start -> {
            UUID home = start.id.home();
            boolean ended = !start.posted && (roll.isRetired(home) || heard.contains(home));
            if (ended) {
                discard(start);
            } else if (!start.posted) {
                active.lighten(start.cursor);
            }
            return ended;
        });
    }

    private synchronized void replace(Start start, long record) {
        shelf.delete(start.record == 0 ? record : start.record);
        start.record = start.record == 0 ? 0 : record;
    }

    private synchronized void post(Start.Id id, long key) {
        keys.put(id, key);
        posted.computeIfAbsent(key, unused -> new HashSet<>(2)).add(id);
        Optional.ofNullable(byId.get(id)).ifPresent(start -> start.posted = true);
        review(key);
    }

    private synchronized void withdraw(Start.Id id) {
        Long key = keys.remove(id);
        if (key != null) {
            posted.computeIfPresent(key, (unused, ids) -> ids.remove(id) && ids.isEmpty() ? null : ids);
        }
        Optional.ofNullable(byId.get(id)).ifPresent(start -> start.posted = false);
    }

    /** A start needs both its posting and its subscription, which come in any order. */
    private void review(long key) {
        Group group = groups.get(key);
        if (group == null) {
            return;
        }
        List<Start.Id> ids = new ArrayList<>(posted.getOrDefault(key, Set.of()));
        ids.sort(Comparator.comparing(id -> !byId.containsKey(id)));
        for (Start.Id id : ids) {
            Start start = byId.containsKey(id) ? byId.get(id) : begin(id, key, group);
            if (!start.told && !start.complete) {
                start.told = true;
                sources.stream()
                        .filter(source -> source.serves(group.parts.get(0).record()))
                        .forEach(source -> start.latecomers.add(new Latecomer(source, start, this)));
            }
            group.latest = start;
            wake(start);
        }
    }

    private Start begin(Start.Id id, long key, Group group) {
        // A subscription that is ended and made anew at once can seem to have stayed.
        if (group.latest != null) {
            group.since = shelf.next();
        }
        Start start = new Start(id, key, group.since, new ActiveSet.Progress(0, List.of()), active, this::wake);
        start.posted = true;
        Member<Target> local = id.home().equals(members.self) ? members.withQueue(id.queue()) : null;
        try {
            keep(start, local == null || Members.isDurable(local));
        } catch (Exception e) {
            throw new IllegalStateException("the start of a subscription could not be stored", e);
        }
        return start;
    }

    private void keep(Start start, boolean stored) throws Exception {
        byId.put(start.id, start);
        if (stored) {
            start.record = shelf.next();
            shelf.put(
                    start.record,
                    LifeShelf.Kind.START,
                    start.write(active.progress(start.cursor), start.complete),
                    null);
        }
    }

    private void discard(Start start) {
        start.posted = false;
        active.close(start.cursor);
        if (start.record != 0) {
            shelf.delete(start.record);
            start.record = 0;
        }
    }
}
