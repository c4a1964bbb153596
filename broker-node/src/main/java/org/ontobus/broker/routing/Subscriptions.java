package org.ontobus.broker.routing;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Foresight;
import org.ontobus.broker.access.Mixtures;
import org.ontobus.broker.access.User;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Filter;

/**
 * The subscriptions of this node and of the others, indexed under the present ontology. Safe for any thread. Changes are
 * made one at a time, and hold up no event.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Subscriptions<Q> {
    /** What the name of a Hermes subscription starts with. */
    public static final String HERMES = "hermes ";

    final Roster<Q> roster;
    final Mixtures mixtures;

    private final Routing routing;
    private final Map<String, Subscription<Q>> byName = new ConcurrentHashMap<>();
    private final Map<Long, Subscription<Q>> byKey = new ConcurrentHashMap<>();
    private final Set<Subscription<Q>> remote = ConcurrentHashMap.newKeySet();
    private final Map<Subscription<Q>, Errors> remoteErrors = new ConcurrentHashMap<>();
    private final AtomicLong changes = new AtomicLong();
    private final AtomicInteger feeds = new AtomicInteger();
    private volatile Plan<Q> plan;
    private @Nullable Watcher watcher;
    private volatile @Nullable Tending<Q> tending;

    /** Hears of this node's subscriptions, while no other comes or goes. */
    public interface Watcher {
        /** Returns the key by which it goes on the grid. */
        long added(String name, SubscriptionRecord record, boolean durable);

        void removed(long key);
    }

    /** A subscription that is understood, and has no queue yet. */
    public record Request(SubscriptionRecord record, Filter filter, Ontology ontology) {}

    Subscriptions(Routing routing, Queues<Q> queues) {
        this.routing = routing;
        this.roster = new Roster<>(byName, queues);
        this.mixtures = new Mixtures(routing.ontology());
        this.plan = new Plan<>(routing.ontology(), routing);
    }

    public Ontology ontology() {
        return plan.ontology;
    }

    /** What the rights go by at present. */
    public Foresight foresight() {
        return mixtures.under(plan.ontology);
    }

    /** Resolves a new subscription's topic and selector, or throws a {@link RefusedException} with the reason. */
    public Request request(String address, String selector, String owner) {
        return request(address, selector, owner, user(owner));
    }

    public Request request(String address, String selector, User owner) {
        return request(address, selector, owner.name(), owner);
    }

    private Request request(String address, String selector, String owner, User user) {
        Plan<Q> current = plan;
        return current.request(
                Topic.parse(address, current.ontology),
                selector,
                owner,
                user,
                Topic.isOfRows(address) ? Format.ORIGINAL : Format.JSONLD);
    }

    /** The same, for a type that is named as it is. */
    public Request request(String typeName, String channel, String selector, String owner) {
        Plan<Q> current = plan;
        return current.request(
                new Topic(current.ontology.type(typeName), channel), selector, owner, user(owner), Format.JSONLD);
    }

    public synchronized void add(String name, Request request, boolean durable, Q queue) {
        Subscription<Q> subscription = register(name, request.record, durable, queue);
        tell(subscription, (carer, member) -> carer.joining(member, true));
        if (request.ontology.equals(plan.ontology)) {
            subscription.stand(new Subscription.Standing(request.filter.isIndexed(), request.filter.warnings()));
            plan.index.add(subscription, request.filter);
        } else {
            warn(subscription, plan.restore(subscription));
        }
        tell(subscription, Tending::joined);
    }

    /** Brings back a durable subscription. One whose type is gone keeps its backlog, and sleeps until the type is back. */
    public synchronized void restore(String name, SubscriptionRecord record, Q queue) {
        Subscription<Q> subscription = register(name, record, true, queue);
        tell(subscription, (carer, member) -> carer.joining(member, false));
        warn(subscription, plan.restore(subscription));
        tell(subscription, Tending::joined);
    }

    /** Matches for another node's subscription, until what this returns is run. It too sleeps while its type is missing. */
    public synchronized Runnable addRemote(
            String name, SubscriptionRecord record, boolean durable, long key, Q queue, User owner) {
        return addRemote(new Subscription<>(name, record, durable, key, queue, owner));
    }

    /** The same for a continuous query of any node. An event is delivered once for all of those, in its normal form. */
    public synchronized Runnable addFeed(String name, SubscriptionRecord record, Q queue) {
        feeds.incrementAndGet();
        Runnable end = addRemote(new Subscription<>(name, record, true, 0, queue, User.ANYONE, true));
        return () -> {
            end.run();
            feeds.decrementAndGet();
        };
    }

    /** Whether any node has a subscription to the rows of a query. */
    public boolean anyToRows() {
        return plan.index.hasAnyTo(plan.rows);
    }

    private Runnable addRemote(Subscription<Q> subscription) {
        remote.add(subscription);
        changes.incrementAndGet();
        tell(subscription, (carer, member) -> carer.joining(member, false));
        plan.restore(subscription);
        tell(subscription, Tending::joined);
        return () -> holding(() -> {
            plan.index.remove(subscription);
            tell(subscription, Tending::left);
            remoteErrors.remove(subscription);
            remote.remove(subscription);
            return changes.incrementAndGet();
        });
    }

    /** Before the first subscription is added. */
    public synchronized void watch(Watcher value) {
        watcher = value;
    }

    /** Before the first subscription is added. Without it, events have no lives. */
    public void tendBy(Tending<Q> value) {
        tending = value;
    }

    /** An empty one, for the present ontology. */
    public <T> Sieve<T> sieve() {
        return new Sieve<>(plan, routing.limits());
    }

    /** Counts an error that a subscription of any node has had on a stored event. */
    public void miss(Member<Q> member, String reason) {
        member.subscription.failed(reason);
        relay(member.subscription, reason);
    }

    /** The queue for an event that another node has matched, or null if the subscription has ended. */
    public @Nullable Q arrive(long key) {
        Subscription<Q> subscription = byKey.get(key);
        if (subscription == null) {
            return null;
        }
        subscription.matched();
        return subscription.queue;
    }

    public @Nullable Q queueOf(long key) {
        Subscription<Q> subscription = byKey.get(key);
        return subscription == null ? null : subscription.queue;
    }

    public OptionalLong keyOf(String name) {
        Subscription<Q> subscription = byName.get(name);
        return subscription == null ? OptionalLong.empty() : OptionalLong.of(subscription.key);
    }

    /** One of this node's, for events that reach it apart from the index. Null if it has ended. */
    public @Nullable Member<Q> memberOf(String name) {
        Subscription<Q> subscription = byName.get(name);
        return subscription == null ? null : new Member<>(subscription);
    }

    /** The keys of all subscriptions that send there. It looks at each. */
    public LongStream keysOf(Q queue) {
        return byName.values().stream()
                .filter(each -> Objects.equals(each.queue, queue))
                .mapToLong(each -> each.key);
    }

    /** The names of this node's subscriptions. */
    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    public void forEachQueue(Consumer<Q> visitor) {
        byName.values().forEach(each -> visitor.accept(each.queue));
    }

    /** Hands over the errors that other nodes' subscriptions have had here since the last time, for those that are wanted. */
    public void takeRemoteErrors(Predicate<Q> wanted, BiConsumer<Q, Errors> taker) {
        for (Subscription<Q> subscription : List.copyOf(remoteErrors.keySet())) {
            Errors errors = wanted.test(subscription.queue) ? remoteErrors.remove(subscription) : null;
            if (errors != null) {
                taker.accept(subscription.queue, errors);
            }
        }
    }

    /** Counts the errors that a subscription of this node has had on another. */
    public void missedElsewhere(long key, Errors errors) {
        Subscription<Q> subscription = byKey.get(key);
        if (subscription != null) {
            subscription.failedElsewhere(errors);
        }
    }

    /** Whether the node has users. */
    public boolean isGuarded() {
        return !routing.logins().isOpen();
    }

    public User user(String name) {
        return routing.logins().named(name);
    }

    /** The owners of this node's subscriptions. It looks at each. */
    public Set<String> owners() {
        return byName.values().stream()
                .map(each -> each.record().owner())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Something else than the subscriptions has changed who gets what. */
    public void noteChange() {
        changes.incrementAndGet();
    }

    /** How many subscriptions this node has. */
    public int size() {
        return byName.size();
    }

    /** Runs some work while no subscription comes or goes. */
    public synchronized <T> T holding(Supplier<T> work) {
        return work.get();
    }

    /**
     * Routes by another ontology from now on. The old index serves until the new one is whole, so every event meets all
     * subscriptions, once.
     *
     * @param commit runs just before the swap, and stops it by throwing
     */
    public synchronized void adopt(Ontology ontology, Runnable commit) {
        Plan<Q> next = new Plan<>(ontology, routing);
        Map<Subscription<Q>, Subscription.Standing> standings = new HashMap<>();
        byName.values().forEach(subscription -> standings.put(subscription, next.restore(subscription)));
        remote.forEach(next::restore);
        next.takeTopics(plan);
        commit.run();
        plan = next;
        standings.forEach(Subscriptions::warn);
    }

    /** The present subscriptions under some ontology, with the clock stopped. */
    public Rehearsal rehearse(Ontology ontology, Instant now) {
        Plan<Q> trial = new Plan<>(ontology, routing);
        byName.values().forEach(trial::restore);
        remote.forEach(trial::restore);
        return new Rehearsal(trial, routing, now);
    }

    /** The subscriptions of all nodes, by name. */
    public Map<String, SubscriptionRecord> records() {
        return Stream.concat(byName.values().stream(), remote.stream())
                .collect(Collectors.toMap(Subscription::name, Subscription::record, (one, other) -> one));
    }

    /** The names of types in the topics that have been published to. */
    public List<String> typeNamesInUse() {
        return plan.topicsInUse().stream()
                .map(Topic::typeName)
                .distinct()
                .sorted()
                .toList();
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public synchronized void remove(String name) {
        Subscription<Q> subscription = byName.remove(name);
        if (subscription != null) {
            plan.index.remove(subscription);
            byKey.remove(subscription.key);
            tell(subscription, Tending::left);
            changes.incrementAndGet();
            if (watcher != null) {
                watcher.removed(subscription.key);
            }
        }
    }

    /** Those of all nodes. */
    Stream<Want> wants() {
        return Stream.concat(byName.values().stream(), remote.stream()).map(Subscription::want);
    }

    /** How often one has come or gone. */
    long changes() {
        return changes.get();
    }

    Plan<Q> plan() {
        return plan;
    }

    boolean anyFeeds() {
        return feeds.get() > 0;
    }

    @Nullable
    Tending<Q> tending() {
        return tending;
    }

    boolean anyRemote() {
        return !remote.isEmpty();
    }

    /** Keeps an error for the subscription's node, if that is another. */
    void relay(Subscription<Q> subscription, String reason) {
        if (!subscription.feed && remote.contains(subscription)) {
            remoteErrors.merge(subscription, Errors.of(reason), Errors::plus);
        }
    }

    private Subscription<Q> register(String name, SubscriptionRecord record, boolean durable, Q queue) {
        remove(name);
        long key = watcher == null ? 0 : watcher.added(name, record, durable);
        Subscription<Q> subscription = new Subscription<>(
                name, record, durable, key, queue, routing.logins().named(record.owner()));
        byName.put(name, subscription);
        byKey.put(key, subscription);
        changes.incrementAndGet();
        return subscription;
    }

    private void tell(Subscription<Q> subscription, BiConsumer<Tending<Q>, Member<Q>> news) {
        Tending<Q> carer = tending;
        if (carer != null && subscription.member != null) {
            news.accept(carer, subscription.member);
        }
    }

    private static void warn(Subscription<?> subscription, Subscription.Standing standing) {
        if (subscription.stand(standing)) {
            FaultLog.log(
                    "the subscription " + subscription.name() + " keeps its backlog, but may miss new events: "
                            + standing.warnings().get(0),
                    1);
        }
    }
}
