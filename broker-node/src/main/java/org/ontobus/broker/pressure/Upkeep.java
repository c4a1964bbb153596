package org.ontobus.broker.pressure;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.routing.QueueNames;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** What an operator can do to a subscription, from any node and for all its parts. Safe for any thread. */
public final class Upkeep {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Roll roll;
    private final Subscriptions<?> subscriptions;
    private final Interests<?> interests;
    private final Calls.Service<Order, Long> service;

    /** Does it to this node's part, which goes by its exact name. Each returns a number of events. */
    public interface Parts {
        long purge(String name);

        long remove(String name);

        long limit(String name, Limit limit);
    }

    /**
     * Which subscription is meant.
     *
     * @param name its queue's name, or the name that its owner gave it, with or without the client's id
     * @param node the one node whose part is meant, or empty for all
     */
    public record Named(String name, String node) {
        public Named {
            name = Objects.requireNonNullElse(name, "");
            node = Objects.requireNonNullElse(node, "");
        }
    }

    /** {@code name} is the subscription's exact name. */
    public record Report(String name, List<Outcome> parts) {}

    /**
     * What came of it on one node.
     *
     * @param events those that were discarded, or for a limit, those that wait
     * @param problem why it was not done there, or empty
     */
    public record Outcome(String node, long events, String problem) {}

    enum Act {
        PURGE,
        REMOVE,
        LIMIT
    }

    record Order(Act act, String name, Limit limit) {}

    public Upkeep(Grid grid, Subscriptions<?> subscriptions, Interests<?> interests, Parts parts) {
        this.roll = grid.roll();
        this.subscriptions = subscriptions;
        this.interests = interests;
        service = grid.calls().offer("upkeep", Order.class, Long.class, order -> switch (order.act) {
            case PURGE -> parts.purge(order.name);
            case REMOVE -> parts.remove(order.name);
            case LIMIT -> parts.limit(order.name, order.limit);
        });
    }

    /** Discards the backlog, but for what consumers have already fetched. */
    public Report purge(Named subscription) {
        return everywhere(Act.PURGE, subscription, Limit.USUAL);
    }

    /** Ends the subscription with its backlog, and closes its consumers. */
    public Report remove(Named subscription) {
        return everywhere(Act.REMOVE, subscription, Limit.USUAL);
    }

    /** Gives each part this limit. */
    public Report limit(Named subscription, Limit limit) {
        return everywhere(Act.LIMIT, subscription, limit);
    }

    /** By its exact name, if it is among those of whose parts the user administers every one. */
    public Named administered(Named subscription, User user) {
        if (user.mayAll(Right.ADMINISTER)) {
            return subscription;
        }
        Map<String, SubscriptionRecord> records = subscriptions.records();
        Map<String, Set<UUID>> homes = homes(subscription.node);
        homes.entrySet()
                .removeIf(each -> !each.getValue().stream()
                        .map(node -> records.get(
                                each.getKey() + (node.equals(roll.self().id()) ? "" : " on " + nameOf(node))))
                        .allMatch(record -> record != null
                                && Clearance.mayCompute(
                                        user, Right.ADMINISTER, List.of(record.typeIri()), subscriptions.ontology())));
        return new Named(
                QueueNames.find(subscription.name, homes.keySet(), user.name() + " administers no such subscription"),
                subscription.node);
    }

    /** A part that cannot be reached does not keep the others from it: they may be what fills a disk. */
    private Report everywhere(Act act, Named subscription, Limit limit) {
        Map<String, Set<UUID>> homes = homes(subscription.node);
        Order order = new Order(
                act, QueueNames.find(subscription.name, homes.keySet(), "there is no such subscription"), limit);
        return new Report(
                order.name,
                homes.getOrDefault(order.name, Set.of()).stream()
                        .map(node -> ask(node, order))
                        .sorted(Comparator.comparing(Outcome::node))
                        .toList());
    }

    private Outcome ask(UUID node, Order order) {
        String name = nameOf(node);
        try {
            return new Outcome(name, service.ask(node, order, PATIENCE), "");
        } catch (RefusedException e) {
            return new Outcome(name, 0, e.problems().get(0).toString());
        }
    }

    private Map<String, Set<UUID>> homes(String only) {
        List<String> nodes = Stream.concat(
                        Stream.of(roll.self().name()), roll.peers().stream().map(Peer::name))
                .sorted()
                .toList();
        if (!only.isEmpty() && !nodes.contains(only)) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such node")
                    .withFound(only)
                    .withAllowed(Spelling.nearest(only, nodes)));
        }
        Map<String, Set<UUID>> homes = new HashMap<>();
        BiConsumer<String, UUID> note = (name, node) -> {
            if (only.isEmpty() || only.equals(nameOf(node))) {
                homes.computeIfAbsent(name, unused -> new HashSet<>(2)).add(node);
            }
        };
        subscriptions.names().forEach(name -> note.accept(name, roll.self().id()));
        interests.parts().forEach(part -> note.accept(part.name(), part.node()));
        return homes;
    }

    private String nameOf(UUID node) {
        return node.equals(roll.self().id()) ? roll.self().name() : roll.nameOf(node);
    }
}
