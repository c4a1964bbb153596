package org.ontobus.manet.subscribing;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;

/** Makes few filters of many, where the node's rules on types must hold for the result too. */
public final class Merging {
    /** A node gives these only to subscriptions that name this very type. */
    private static final String BY_NAME_ONLY = Names.CORE + "QueryResult";

    private Merging() {}

    public static boolean isByNameOnly(EventType type) {
        return type.iri().equals(BY_NAME_ONLY);
    }

    /** At most so many, which is 2 or more, and without options. */
    public static List<Filter> merge(Filters compiler, List<Filter> filters, int most) {
        Map<Boolean, List<Filter>> kinds =
                filters.stream().collect(Collectors.partitioningBy(filter -> isByNameOnly(filter.type())));
        List<Filter> named = compiler.merge(requireNonNull(kinds.get(true)), most / 2);
        return Stream.concat(
                        named.stream(), compiler.merge(requireNonNull(kinds.get(false)), most - named.size()).stream())
                .toList();
    }

    public static boolean covers(Filters compiler, Filter wide, Filter narrow) {
        return isByNameOnly(wide.type()) == isByNameOnly(narrow.type()) && compiler.covers(wide, narrow);
    }

    /** Whether a merged filter may stand for one of these that follows. */
    public static boolean standsForFollower(Filter merged, Collection<Filter> given) {
        return given.stream()
                .anyMatch(each -> each.options().follow()
                        && each.type().isA(merged.type())
                        && isByNameOnly(each.type()) == isByNameOnly(merged.type()));
    }
}
