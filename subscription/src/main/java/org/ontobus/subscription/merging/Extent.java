package org.ontobus.subscription.merging;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.TypedComparison;
import org.ontobus.subscription.conditions.UntypedComparison;

/** The values that a filter takes at one path, in a form of which two have a plain common cover. */
sealed interface Extent {
    int MAX_LISTED = 256;

    /** The tests, of which each must be met by some value at the path. */
    List<Condition> tests(boolean typed);

    /** A value that it is ordered by, among extents of one path. */
    @Nullable
    Object least();

    record Listed(Set<Object> values) implements Extent {
        @Override
        public List<Condition> tests(boolean typed) {
            return List.of(Condition.any(values.stream()
                    .map(value -> comparison(typed, Operator.EQUAL, value))
                    .toList()));
        }

        @Override
        public Object least() {
            return Collections.min(values, Extent::compare);
        }
    }

    record Prefix(String start) implements Extent {
        @Override
        public List<Condition> tests(boolean typed) {
            return List.of(comparison(typed, Operator.STARTS_WITH, start));
        }

        @Override
        public Object least() {
            return start;
        }
    }

    /** An end of a range, which is a number or an instant. */
    record Bound(Object value, boolean included) {}

    /** {@code together} if one and the same value must meet both ends. */
    record Range(@Nullable Bound low, @Nullable Bound high, boolean together) implements Extent {
        @Override
        public List<Condition> tests(boolean typed) {
            List<Condition> ends = new ArrayList<>();
            if (low != null) {
                ends.add(comparison(typed, low.included ? Operator.GREATER_OR_EQUAL : Operator.GREATER, low.value));
            }
            if (high != null) {
                ends.add(comparison(typed, high.included ? Operator.LESS_OR_EQUAL : Operator.LESS, high.value));
            }
            return together ? List.of(Condition.all(ends)) : ends;
        }

        @Override
        public @Nullable Object least() {
            return low == null ? null : low.value;
        }
    }

    /** Of a test on one value, or null if it has none. */
    static @Nullable Extent of(Condition test) {
        if (test instanceof Condition.Any any) {
            Set<Object> values = new LinkedHashSet<>();
            for (Condition part : any.parts()) {
                if (!(of(part) instanceof Listed listed)) {
                    return null;
                }
                values.addAll(listed.values);
            }
            return values.isEmpty() ? null : new Listed(values);
        } else if (test instanceof Condition.All all && all.parts().size() == 2) {
            return meet(of(all.parts().get(0)), of(all.parts().get(1)), true);
        }
        if (!(test instanceof Comparison comparison)) {
            return null;
        }
        Object value = comparison.literal();
        Operator operator = comparison.operator();
        if (operator == Operator.EQUAL) {
            return new Listed(Set.of(value));
        } else if (operator == Operator.STARTS_WITH) {
            return new Prefix((String) value);
        } else if (!operator.isOrder() || !isMeasured(value)) {
            return null;
        }
        Bound bound = new Bound(value, operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL);
        boolean upper = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        return new Range(upper ? null : bound, upper ? bound : null, true);
    }

    /** The range of a lower and an upper end, or null if they are anything else. */
    static @Nullable Extent meet(@Nullable Extent one, @Nullable Extent other, boolean together) {
        if (one instanceof Range a && other instanceof Range b) {
            if (a.high == null && b.low == null) {
                return new Range(a.low, b.high, together);
            } else if (a.low == null && b.high == null) {
                return new Range(b.low, a.high, together);
            }
        }
        return null;
    }

    /** The least that covers both, or null if that says nothing. */
    static @Nullable Extent hull(Extent one, Extent other) {
        if (one instanceof Listed a && other instanceof Listed b) {
            Set<Object> values = new LinkedHashSet<>(a.values);
            values.addAll(b.values);
            if (values.size() <= MAX_LISTED) {
                return new Listed(values);
            }
        }
        Range a = range(one);
        Range b = range(other);
        if (a != null && b != null) {
            Bound low = outer(a.low, b.low, -1);
            Bound high = outer(a.high, b.high, 1);
            boolean together = (a.together && b.together) || low == null || high == null;
            return low == null && high == null ? null : new Range(low, high, together);
        }
        String start = commonStart(Stream.concat(starts(one), starts(other)));
        return start.isEmpty() ? null : new Prefix(start);
    }

    /** From 0 to 1, how much of their hull lies in neither. */
    static double slack(Extent one, Extent other, Extent hull) {
        Range a = range(one);
        Range b = range(other);
        if (hull instanceof Listed) {
            return 0;
        } else if (hull instanceof Prefix prefix) {
            return 1.0 / (1 + prefix.start.length());
        }
        if (a == null || b == null || !(hull instanceof Range both)) {
            return 1;
        }
        double width = position(both.high, 1) - position(both.low, -1);
        double gap =
                Math.max(position(a.low, -1), position(b.low, -1)) - Math.min(position(a.high, 1), position(b.high, 1));
        return gap <= 0 ? 0 : Double.isFinite(width) ? gap / width : 0.5;
    }

    /** A total order, in which no value comes first. */
    static int compare(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Number a && other instanceof Number b) {
            return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
        } else if (one instanceof Instant a && other instanceof Instant b) {
            return a.compareTo(b);
        }
        return rank(one) != rank(other)
                ? rank(one) - rank(other)
                : String.valueOf(one).compareTo(String.valueOf(other));
    }

    private static int rank(@Nullable Object value) {
        return value == null ? 0 : value instanceof Number ? 1 : value instanceof Instant ? 2 : 3;
    }

    private static Condition comparison(boolean typed, Operator operator, Object value) {
        return typed ? new TypedComparison(operator, value) : new UntypedComparison(operator, value);
    }

    private static boolean isMeasured(Object value) {
        return value instanceof Number || value instanceof Instant;
    }

    private static @Nullable Range range(Extent extent) {
        if (extent instanceof Listed listed && listed.values.stream().allMatch(Extent::isMeasured)) {
            return new Range(
                    new Bound(listed.least(), true),
                    new Bound(Collections.max(listed.values, Extent::compare), true),
                    true);
        }
        return extent instanceof Range range ? range : null;
    }

    private static @Nullable Bound outer(@Nullable Bound one, @Nullable Bound other, int side) {
        if (one == null || other == null || rank(one.value) != rank(other.value)) {
            return null;
        }
        int order = compare(one.value, other.value) * side;
        return order > 0 || (order == 0 && one.included) ? one : other;
    }

    private static double position(@Nullable Bound bound, int side) {
        if (bound == null) {
            return side * Double.POSITIVE_INFINITY;
        }
        return bound.value instanceof Instant instant ? instant.getEpochSecond() : ((Number) bound.value).doubleValue();
    }

    private static Stream<String> starts(Extent extent) {
        return extent instanceof Listed listed
                ? listed.values.stream().map(value -> value instanceof String text ? text : "")
                : Stream.of(extent instanceof Prefix prefix ? prefix.start : "");
    }

    private static String commonStart(Stream<String> texts) {
        return texts.reduce((a, b) -> {
                    int length = 0;
                    while (length < a.length()
                            && length < b.length()
                            && a.codePointAt(length) == b.codePointAt(length)) {
                        length += Character.charCount(a.codePointAt(length));
                    }
                    return a.substring(0, length);
                })
                .orElse("");
    }
}
