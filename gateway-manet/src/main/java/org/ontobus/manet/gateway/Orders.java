package org.ontobus.manet.gateway;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Merging;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Options;

/** Makes a bounded number of the node's subscriptions of what the peers want. Used by one thread. */
final class Orders {
    /** Of durable ones, and of the others. */
    static final int MOST = 16;

    private final Counters counters;
    private Map<Interest, Optional<Filter>> compiled = Map.of();
    private @Nullable Edition edition;
    private @Nullable Wishes last;
    private Set<Order> orders = Set.of();

    /** {@code clogged} says that durable subscriptions stand still, and so cannot serve the other peers too. */
    record Wishes(Set<Interest> durable, Set<Interest> others, boolean clogged) {
        static final Wishes NONE = new Wishes(Set.of(), Set.of(), false);

        Stream<Interest> all() {
            return Stream.concat(durable.stream(), others.stream()).distinct();
        }
    }

    Orders(Counters counters) {
        this.counters = counters;
    }

    Set<Order> of(Wishes wishes, Edition grid) {
        if (wishes.equals(last) && grid.equals(edition)) {
            return orders;
        }
        Map<Interest, Optional<Filter>> known = grid.equals(edition) ? compiled : Map.of();
        compiled = wishes.all()
                .collect(Collectors.toMap(
                        each -> each,
                        each -> Objects.requireNonNullElseGet(known.get(each), () -> compile(each, grid))));
        List<Filter> durable = merge(wishes.durable, grid);
        orders = Stream.concat(
                        durable.stream().map(filter -> order(filter, grid, true)),
                        merge(wishes.others, grid).stream()
                                .filter(narrow -> wishes.clogged
                                        || durable.stream()
                                                .noneMatch(wide -> Merging.covers(grid.filters(), wide, narrow)))
                                .map(filter -> order(filter, grid, false)))
                .collect(Collectors.toUnmodifiableSet());
        last = wishes;
        edition = grid;
        return orders;
    }

    /**
     * Each follows, so that the gateway hears of the end of what waits for the radio. For a peer that follows it also starts
     * with the active events, which are not sent: the peer may have had them by an earlier order, or by a replay.
     */
    private Order order(Filter filter, Edition grid, boolean durable) {
        boolean followed = Merging.standsForFollower(
                filter, compiled.values().stream().flatMap(Optional::stream).toList());
        return Order.of(
                filter,
                grid.ontology(),
                durable,
                new Options(followed ? Options.Start.ACTIVE : Options.Start.LIVE, true, false));
    }

    /** In a fixed order, so that the same interests give the same subscriptions after a restart. */
    private List<Filter> merge(Set<Interest> interests, Edition grid) {
        return Merging.merge(
                grid.filters(),
                interests.stream()
                        .sorted(Comparator.comparing(Interest::type)
                                .thenComparing(Interest::channel)
                                .thenComparing(Interest::selector))
                        .flatMap(each -> compiled.getOrDefault(each, Optional.empty()).stream())
                        .toList(),
                MOST);
    }

    private Optional<Filter> compile(Interest interest, Edition grid) {
        try {
            return Optional.of(interest.compile(grid));
        } catch (RefusedException e) {
            counters.count("gateway.interests-not-of-the-grid");
            return Optional.empty();
        }
    }
}
