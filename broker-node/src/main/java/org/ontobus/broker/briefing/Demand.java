package org.ontobus.broker.briefing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ontobus.broker.routing.Want;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;

/** Makes a few interests of all that is wanted, at a cost that has a bound however much that is. Used by one thread. */
final class Demand {
    /** Of durable interests, and of the others. */
    static final int MOST = 32;
    /** Beyond so many different filters, the types with most are taken whole, and their filters are never compiled. */
    static final int MOST_COMPILED = 2_000;

    private final Ontology ontology;
    private final Filters filters;
    private final Map<Want, Optional<Filter>> compiled = new HashMap<>();

    /** As it is published. */
    record Interest(
            String type, String channel, String selector, Map<String, List<String>> resolution, boolean durable) {}

    Demand(Ontology ontology) {
        this.ontology = ontology;
        filters = new Filters(ontology, Limits.DEFAULT);
    }

    /** What decides the interests, of a size that has a bound. */
    static Set<Want> distinct(Stream<Want> wants) {
        Map<Want, Set<Want>> byType = new HashMap<>();
        wants.forEach(want -> {
            Set<Want> alike = byType.computeIfAbsent(whole(want), unused -> new HashSet<>());
            if (alike.size() <= MOST_COMPILED) {
                alike.add(new Want(
                        want.type(), want.channel(), want.selector(), want.resolution(), want.durable(), null));
            }
        });
        Set<Want> all = new HashSet<>();
        byType.entrySet().stream()
                .sorted(Comparator.<Map.Entry<Want, Set<Want>>>comparingInt(
                                each -> each.getValue().size())
                        .thenComparing(each -> each.getKey().toString()))
                .forEach(each -> {
                    boolean fits = all.size() + each.getValue().size() <= MOST_COMPILED;
                    all.addAll(
                            fits && !each.getValue().contains(each.getKey()) ? each.getValue() : Set.of(each.getKey()));
                });
        return all;
    }

    /** The same for the same wants, on every node. */
    List<Interest> merge(Set<Want> wants) {
        if (compiled.size() > 2 * MOST_COMPILED) {
            compiled.keySet().retainAll(wants);
        }
        List<Filter> durable = filters.merge(compile(wants, true).toList(), MOST);
        List<Filter> others = filters.merge(compile(wants, false).toList(), MOST);
        return Stream.concat(
                        durable.stream().map(filter -> interest(filter, true)),
                        others.stream()
                                .filter(narrow -> durable.stream().noneMatch(wide -> filters.covers(wide, narrow)))
                                .map(filter -> interest(filter, false)))
                .toList();
    }

    private Stream<Filter> compile(Set<Want> wants, boolean durable) {
        return wants.stream()
                .filter(want -> want.durable() == durable)
                .sorted(Comparator.comparing(Want::type)
                        .thenComparing(Want::channel)
                        .thenComparing(Want::selector))
                .flatMap(want -> compiled.computeIfAbsent(want, this::compile).stream());
    }

    /** A filter that is beyond the default limits, which are a peer's, is widened. One whose type is gone wants nothing. */
    private Optional<Filter> compile(Want want) {
        return Optional.ofNullable(ontology.typeSystem().typeWithIri(want.type()))
                .map(type -> {
                    try {
                        return filters.selector(type, want.channel(), want.selector(), want.resolution());
                    } catch (RefusedException e) {
                        return filters.selector(type, "");
                    }
                });
    }

    private static Want whole(Want want) {
        return new Want(want.type(), "", "", Map.of(), want.durable(), null);
    }

    private static Interest interest(Filter filter, boolean durable) {
        return new Interest(
                filter.type().iri(), filter.channel(), filter.selector(), new TreeMap<>(filter.resolution()), durable);
    }
}
