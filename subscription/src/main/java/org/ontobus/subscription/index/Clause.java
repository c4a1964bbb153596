package org.ontobus.subscription.index;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;

/**
 * Equalities and ranges that an event must all meet. A condition implies at least one of its clauses.
 *
 * <p>A clause forgets which block of an event each value must lie in, and whether a bound is strict. So it finds
 * candidates, and the condition itself decides.
 *
 * @param equalities in the order of their probes, so that like clauses take the same way through the index
 * @param ranges likewise, and one for each probe
 */
record Clause(List<Equality> equalities, List<Range> ranges) {
    private static final Clause EMPTY = new Clause(List.of(), List.of());
    private static final List<Clause> UNCONSTRAINED = List.of(EMPTY);

    /** Multiplying out {@code or}s stops here, and leaves the further ones to the condition. */
    private static final int MAX_PRODUCT = 64;

    /** More than this narrow nothing further, and would only deepen the index. */
    private static final int MAX_TERMS = 8;

    record Equality(Probe probe, Object key) {}

    /**
     * Some value is at least {@code low}, and some value at most {@code high}. They need not be the same value, so with
     * a repeated property {@code low} may rightly exceed {@code high}.
     */
    record Range(Probe probe, double low, double high) {}

    static List<Clause> of(Condition condition) {
        return of(condition, List.of());
    }

    private static List<Clause> of(Condition condition, List<Step> path) {
        if (condition instanceof Condition.All all) {
            return all.parts().stream().map(part -> of(part, path)).reduce(UNCONSTRAINED, Clause::product);
        } else if (condition instanceof Condition.Any any) {
            List<Clause> clauses = any.parts().stream()
                    .flatMap(part -> of(part, path).stream())
                    .distinct()
                    .toList();
            return clauses.contains(EMPTY) ? UNCONSTRAINED : clauses;
        } else if (condition instanceof Condition.Some some) {
            return of(
                    some.where(),
                    Stream.concat(path.stream(), Stream.of(some.step().widened()))
                            .toList());
        } else if (condition instanceof Condition.Screened screened) {
            return of(screened.screen(), path);
        } else if (condition instanceof Condition.OfMessage message) {
            return List.of(of(message.comparison(), List.of(), message.name()));
        } else if (condition instanceof Comparison comparison) {
            return List.of(of(comparison, path, ""));
        }
        return UNCONSTRAINED;
    }

    private static Clause of(Comparison comparison, List<Step> path, String property) {
        Probe.Kind kind = Probe.kindOf(comparison.literal());
        if (kind == null || comparison.operator() == Operator.NOT_EQUAL) {
            return EMPTY;
        }
        Probe probe = new Probe(path, property, kind);
        Object key = Probe.keyOf(comparison.literal());
        if (comparison.operator() == Operator.EQUAL) {
            return new Clause(List.of(new Equality(probe, key)), List.of());
        }
        if (!(key instanceof Double bound) || bound.isNaN()) {
            return EMPTY;
        }
        boolean upper = comparison.operator() == Operator.LESS || comparison.operator() == Operator.LESS_OR_EQUAL;
        Range range = upper
                ? new Range(probe, Double.NEGATIVE_INFINITY, bound)
                : new Range(probe, bound, Double.POSITIVE_INFINITY);
        return new Clause(List.of(), List.of(range));
    }

    private static List<Clause> product(List<Clause> left, List<Clause> right) {
        if (left.size() > 1 && right.size() > 1 && (long) left.size() * right.size() > MAX_PRODUCT) {
            // A long list of alternatives usually comes from a property with many values, which narrows best.
            return left.size() >= right.size() ? left : right;
        }
        return left.stream().flatMap(a -> right.stream().map(a::and)).toList();
    }

    private Clause and(Clause other) {
        Map<Probe, Range> merged = new TreeMap<>(Probe.ORDER);
        Stream.concat(ranges.stream(), other.ranges.stream())
                .forEach(range -> merged.merge(
                        range.probe,
                        range,
                        (a, b) -> new Range(a.probe, Math.max(a.low, b.low), Math.min(a.high, b.high))));
        return new Clause(
                Stream.concat(equalities.stream(), other.equalities.stream())
                        .distinct()
                        .limit(MAX_TERMS)
                        .sorted(Comparator.comparing(Equality::probe, Probe.ORDER))
                        .toList(),
                merged.values().stream().limit(MAX_TERMS).toList());
    }
}
