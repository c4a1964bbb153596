package org.ontobus.broker.artemis.delivering;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.LifeShelf;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.lifecycle.Entry;
import org.ontobus.broker.lifecycle.Kept;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.routing.Tending;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores, in the transaction that brings an event, what it changes in the {@link ActiveSet}, and writes the letters about it. An active
 * event stays on the node where it was published. Every node hears of an ending, and one with followers gets it whole. Safe for any thread.
 */
public final class Lives {
    private static final Logger LOG = LoggerFactory.getLogger(Lives.class);

    private final ActiveMQServer server;
    private final ActiveSet active;
    private final Members members;
    private final LifeShelf shelf;
    private final Post post;
    private final Roll roll;
    private final SecondCopies copies;
    private final Outgoing outgoing;

    /** One event of a publication, which is packed only if something needs it so. */
    private final class Staged {
        final Tending.Tended<Target> tended;
        final Vitals vitals;
        private final Incoming source;
        private byte @Nullable [] body;

        Staged(Incoming source, Tending.Tended<Target> tended, long document) {
            this.source = source;
            this.tended = tended;
            vitals = Vitals.of(tended.stamp(), tended.life(), tended.number(), document);
        }

        byte[] body() {
            if (body == null) {
                Stamp stamp = tended.stamp();
                body = new Kept(stamp, outgoing.frozen(source, stamp, tended.mediaType()))
                        .pack(!tended.life().isNone());
            }
            return body;
        }
    }

    public Lives(EventServer server, ActiveSet active, Members members, Post post, Roll roll, SecondCopies copies) {
        this.server = server;
        this.active = active;
        this.members = members;
        this.shelf = server.shelf;
        this.post = post;
        this.roll = roll;
        this.copies = copies;
        outgoing = new Outgoing(server.getStorageManager());
        shelf.load(LifeShelf.Kind.ENDING, (record, in) -> active.end(Entry.read(record, in)));
        shelf.load(LifeShelf.Kind.ACTIVE, (record, in) -> active.add(Entry.read(record, in)));
        shelf.loadPrepared((transaction, stored) -> {
            Change change = new Change(new ArrayList<>(), new ArrayList<>(), () -> {});
            stored.load(LifeShelf.Kind.ENDING, (record, in) -> change.endings.add(Entry.read(record, in)));
            stored.load(LifeShelf.Kind.ACTIVE, (record, in) -> change.lasting.add(Entry.read(record, in)));
            change.await(transaction);
        });
    }

    /** Does this node's share for the events of one publication, and returns the other nodes'. */
    List<Piece> publish(Incoming source, List<Tending.Tended<Target>> tended, @Nullable Transaction transaction)
            throws Exception {
        long document = tended.get(0).number() ^ members.self.getMostSignificantBits();
        List<Staged> events =
                tended.stream().map(each -> new Staged(source, each, document)).toList();
        Map<UUID, List<Letter.Item>> items = new HashMap<>();
        List<Entry> lasting = new ArrayList<>();
        for (Staged event : events) {
            address(event, items);
            if (event.tended.life().expires() != null && !event.vitals.cancellation()) {
                lasting.add(new Entry(event.vitals.number(), event.vitals, event.body()));
            }
        }
        String mark = tended.get(0).stamp().mark("lives");
        List<Piece> pieces = new ArrayList<>();
        List<UUID> unfollowed = new ArrayList<>();
        items.forEach((node, theirs) -> {
            if (theirs.stream().anyMatch(item -> !item.hasBody())) {
                unfollowed.add(node);
            }
            if (!node.equals(members.self)) {
                pieces.add(Post.piece(node, live(theirs), mark));
            }
        });
        boolean durable = source.message().isDurable();
        if (events.stream().anyMatch(event -> event.vitals.endsAny())) {
            // Read now, since a large message's file is gone by the time that a late follower needs it.
            byte[] unused = source.body();
        }
        List<Letter.Item> own = items.getOrDefault(members.self, List.of());
        take(
                live(own),
                own.stream().filter(Letter.Item::hasBody).toList(),
                lasting,
                mark,
                durable,
                transaction,
                () -> unfollowed.forEach(node -> tellNewFollowers(node, () -> endings(events, node), durable)));
        return pieces;
    }

    /** Takes a letter that a link has brought. One for a node that is retired may hold events for subscriptions with other parts. */
    void land(Piece piece, boolean durable, @Nullable Transaction transaction) throws Exception {
        boolean ours = piece.to().containsKey(members.self);
        if (!ours && piece.to().keySet().stream().noneMatch(roll::isRetired)) {
            return;
        }
        Letter letter = Letter.read(piece.bytes());
        if (letter.kind() == Letter.Kind.LIVE) {
            boolean followed = members.hasFollowers(members.self);
            Map<Boolean, List<Letter.Item>> sorted =
                    letter.items().stream().collect(Collectors.partitioningBy(item -> followed || item.hasBody()));
            take(
                    letter,
                    requireNonNull(sorted.get(true)),
                    List.of(),
                    ours ? piece.mark() : null,
                    durable,
                    transaction,
                    () -> tellNewFollowers(members.self, () -> requireNonNull(sorted.get(false)), durable));
        } else if (ours) {
            post.send(members.self, letter.with(judged(letter.items())), durable, transaction);
        }
    }

    private void address(Staged event, Map<UUID, List<Letter.Item>> items) {
        Map<UUID, List<Long>> keys = new HashMap<>();
        event.tended
                .members()
                .forEach(member -> keys.computeIfAbsent(members.nodeOf(member), unused -> new ArrayList<>())
                        .add(member.key()));
        boolean ending = event.vitals.endsAny();
        if (ending) {
            keys.putIfAbsent(members.self, List.of());
            roll.peers().forEach(peer -> keys.putIfAbsent(peer.id(), List.of()));
        }
        keys.forEach((node, matching) -> {
            boolean followed = ending && members.hasFollowers(node);
            items.computeIfAbsent(node, unused -> new ArrayList<>())
                    .add(new Letter.Item(
                            event.vitals,
                            matching,
                            followed ? served(event, node) : List.of(),
                            0,
                            followed || !matching.isEmpty() ? event.body() : Entry.NO_BODY));
        });
    }

    private List<Long> served(Staged event, UUID asker) {
        return event.tended.members().stream()
                .filter(member ->
                        member.record().follows() && !members.nodeOf(member).equals(asker))
                .map(Member::key)
                .toList();
    }

    /** The set changes before the sorter can see the letter, so whoever is replayed an event is there when its ending is sorted. */
    private void take(
            Letter letter,
            List<Letter.Item> toSort,
            List<Entry> lasting,
            @Nullable String mark,
            boolean durable,
            @Nullable Transaction transaction,
            Runnable then)
            throws Exception {
        List<Letter.Item> whole = judged(toSort);
        Map<List<String>, Entry> endings = new LinkedHashMap<>();
        for (Letter.Item item : letter.items()) {
            if (item.vitals().endsAny()) {
                endings.computeIfAbsent(
                        item.vitals().ends(), unused -> new Entry(shelf.next(), item.vitals(), Entry.NO_BODY));
            }
        }
        Change change = new Change(List.copyOf(endings.values()), lasting, then);
        if (!endings.isEmpty() || !lasting.isEmpty()) {
            change.store(transaction);
        }
        if (!whole.isEmpty() && copies.isFirst(mark, transaction)) {
            post.send(members.self, letter.with(whole), durable, transaction);
        }
    }

    private List<Letter.Item> judged(List<Letter.Item> items) {
        return items.stream()
                .map(item -> item.endedBy(active.endedBy(item.vitals())))
                .toList();
    }

    /** A node's first follower may have come, and been replayed an event, while the transaction that ends it was open. */
    private void tellNewFollowers(UUID node, Supplier<List<Letter.Item>> endings, boolean durable) {
        try {
            List<Letter.Item> items = members.hasFollowers(node) ? endings.get() : List.of();
            if (!items.isEmpty()) {
                Transaction own = new TransactionImpl(server.getStorageManager());
                post.send(node, live(items), durable, own);
                own.commit();
            }
        } catch (Exception e) {
            LOG.error("a follower that has just come could not be told of an ending", e);
        }
    }

    private List<Letter.Item> endings(List<Staged> events, UUID node) {
        return events.stream()
                .filter(event -> event.vitals.endsAny())
                .map(event -> new Letter.Item(event.vitals, List.of(), served(event, node), 0, event.body()))
                .toList();
    }

    private Letter live(List<Letter.Item> items) {
        return new Letter(Letter.Kind.LIVE, members.self, 0, items);
    }

    private final class Change extends TransactionOperationAbstract {
        private final List<Entry> endings;
        private final List<Entry> lasting;
        private final Runnable then;

        Change(List<Entry> endings, List<Entry> lasting, Runnable then) {
            this.endings = endings;
            this.lasting = lasting;
            this.then = then;
        }

        void await(Transaction transaction) {
            transaction.addOperation(this);
            lasting.forEach(entry -> active.expect(entry.record()));
        }

        void store(@Nullable Transaction transaction) throws Exception {
            if (transaction != null) {
                await(transaction);
            }
            for (Entry ending : endings) {
                shelf.put(ending.record(), LifeShelf.Kind.ENDING, ending.write(), transaction);
            }
            for (Entry entry : lasting) {
                shelf.put(entry.record(), LifeShelf.Kind.ACTIVE, entry.write(), transaction);
            }
            if (transaction == null) {
                apply();
            }
        }

        @Override
        public void afterCommit(Transaction committed) {
            apply();
        }

        @Override
        public void afterRollback(Transaction rolledBack) {
            for (Entry entry : lasting) {
                active.abandon(entry.record());
                shelf.abandon(entry.record());
            }
        }

        private void apply() {
            endings.forEach(active::end);
            lasting.forEach(active::add);
            then.run();
        }
    }
}
