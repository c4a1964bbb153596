package org.ontobus.broker.sharing;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.broker.access.User;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.events.Digest;

/**
 * Posts each subscription of this node, and puts each of the others' into the router, so that an event is matched once, where
 * it is published. Safe for any thread.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Interests<Q> implements Subscriptions.Watcher {
    private final Subscriptions<Q> subscriptions;
    private final Roll roll;
    private final Owners owners;
    private final Function<Part, Q> handles;
    private final Board.Column<Wanted> column;
    private final Board.Column<Boolean> listeners;
    private final Map<Long, List<Part>> parts = new ConcurrentHashMap<>();
    private final Map<UUID, Integer> counts = new ConcurrentHashMap<>();

    /** The keys of which another node has a durable part with consumers. */
    private final Set<Long> heardElsewhere = ConcurrentHashMap.newKeySet();

    /** A subscription as it is posted. A stored format. */
    record Wanted(String name, boolean durable, SubscriptionRecord record) {}

    public Interests(Subscriptions<Q> subscriptions, Grid grid, Function<Part, Q> handles) {
        this.subscriptions = subscriptions;
        this.roll = grid.roll();
        this.handles = handles;
        owners = new Owners(grid, subscriptions::foresight);
        column = grid.board().column("subscription", Wanted.class, new Theirs());
        listeners = grid.board().column("listener", Boolean.class, new Listeners());
        subscriptions.watch(this);
    }

    /**
     * The key follows from all that decides what a subscription gets, so an event never reaches a later one of the same name
     * that it does not match. A Hermes subscriber's destination is its node's own, and so no part of another's.
     */
    @Override
    public long added(String name, SubscriptionRecord record, boolean durable) {
        Digest digest = new Digest()
                .add(name.startsWith(Subscriptions.HERMES) ? roll.self().id().toString() : "")
                .add(name)
                .add(record.owner())
                .add(record.typeIri())
                .add(record.channel())
                .add(record.selector())
                .add(new TreeMap<>(record.resolution()).toString());
        long key = Long.parseUnsignedLong(digest.hex(16), 16);
        column.post(Long.toHexString(key), new Wanted(name, durable, record), durable);
        return key;
    }

    @Override
    public void removed(long key) {
        listeners.withdraw(Long.toHexString(key));
        column.withdraw(Long.toHexString(key));
    }

    public Owners owners() {
        return owners;
    }

    /** A user of any node, with the rights that that node gives. */
    public User user(UUID node, String name) {
        return node.equals(roll.self().id()) || !subscriptions.isGuarded()
                ? subscriptions.user(name)
                : owners.of(node, name);
    }

    /** Says whether a durable subscription of this node has consumers. */
    public void listening(long key, boolean listening) {
        if (listening) {
            listeners.post(Long.toHexString(key), true, false);
        } else {
            listeners.withdraw(Long.toHexString(key));
        }
    }

    /** The parts of a subscription on other nodes. */
    public List<Part> parts(long key) {
        return parts.getOrDefault(key, List.of());
    }

    /** Of all subscriptions. */
    public Stream<Part> parts() {
        return parts.values().stream().flatMap(List::stream);
    }

    /** The keys of the subscriptions whose backlog may have consumers to follow. */
    public Set<Long> heardElsewhere() {
        return Collections.unmodifiableSet(heardElsewhere);
    }

    public int countOf(UUID node) {
        return counts.getOrDefault(node, 0);
    }

    private Optional<Part> find(UUID node, String key) {
        return parts(Long.parseUnsignedLong(key, 16)).stream()
                .filter(part -> part.node().equals(node))
                .findFirst();
    }

    private void review(long key) {
        if (parts(key).stream().anyMatch(part -> part.listening)) {
            heardElsewhere.add(key);
        } else {
            heardElsewhere.remove(key);
        }
    }

    private final class Theirs implements Board.Reader<Wanted> {
        @Override
        public void put(UUID node, String key, Wanted wanted) {
            Part part = new Part(node, wanted.name, Long.parseUnsignedLong(key, 16), wanted.durable, roll);
            parts.merge(
                    part.key(),
                    List.of(part),
                    (some, more) -> Stream.concat(some.stream(), more.stream()).toList());
            counts.merge(node, 1, Integer::sum);
            part.unindex = subscriptions.addRemote(
                    wanted.name + " on " + roll.nameOf(node),
                    wanted.record,
                    wanted.durable,
                    part.key(),
                    handles.apply(part),
                    user(node, wanted.record.owner()));
        }

        @Override
        public void remove(UUID node, String key) {
            find(node, key).ifPresent(part -> {
                part.unindex.run();
                counts.computeIfPresent(node, (unused, count) -> count == 1 ? null : count - 1);
                parts.computeIfPresent(
                        part.key(),
                        (unused, all) -> all.size() == 1
                                ? null
                                : all.stream()
                                        .filter(each -> !each.equals(part))
                                        .toList());
                review(part.key());
            });
        }
    }

    private final class Listeners implements Board.Reader<Boolean> {
        @Override
        public void put(UUID node, String key, Boolean value) {
            set(node, key, true);
        }

        @Override
        public void remove(UUID node, String key) {
            set(node, key, false);
        }

        private void set(UUID node, String key, boolean listening) {
            find(node, key).ifPresent(part -> {
                part.listening = listening;
                review(part.key());
            });
        }
    }
}
