package org.ontobus.subscription.domains;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Restated;
import org.ontobus.subscription.conditions.Spans;
import org.ontobus.subscription.conditions.TypedComparison;
import org.ontobus.subscription.conditions.TypedValues;
import org.ontobus.subscription.conditions.UntypedComparison;

/** Turns one filter's comparisons on enumerations into sets of values. */
public final class Enumerations {
    /** Each value is an entry in the index, so a longer list costs more than the few candidates that it spares. */
    private static final int MAX_RESTATED = 8;

    private static final int MAX_REMEMBERED = 256;
    private static final String VALUE = "value ";

    /** The values that a test takes, with the scale as a resolution stores it, and what to warn of. */
    record Scaled(
            Condition values,
            List<String> entries,
            @Nullable Problem warning) {}

    private final Resolution resolution;
    private List<Problem> warnings;

    /** {@code warnings} are those that the filter has so far. */
    public Enumerations(Resolution resolution, List<Problem> warnings) {
        this.resolution = resolution;
        this.warnings = warnings;
    }

    public List<Problem> warnings() {
        return warnings;
    }

    /** Throws a {@link RefusedException} if a value is ordered against an enumeration that lacks it. */
    public Condition rewrite(Condition condition, Domain domain) {
        return rewrite(condition, domain, true);
    }

    private Condition rewrite(Condition condition, Domain domain, boolean wanted) {
        if (!isConcerned(condition)) {
            return condition;
        } else if (isOrdering(condition)) {
            return ordered(condition, domain);
        } else if (condition instanceof Comparison comparison) {
            return wanted ? otherValues(comparison, domain) : condition;
        } else if (condition instanceof Condition.Some some) {
            return some.map(where -> rewrite(where, domain.at(some.step()), wanted));
        } else if (condition instanceof Condition.Every every) {
            return every.map(where -> rewrite(where, domain.at(every.path()), wanted));
        }
        boolean same = !(condition instanceof Condition.Not);
        return ((Condition.Composite) condition).map(part -> rewrite(part, domain, wanted == same));
    }

    /** Most filters have nothing to rewrite, and this tells so without making an object. */
    private static boolean isConcerned(Condition condition) {
        if (condition instanceof Condition.Some some) {
            return isConcerned(some.where());
        } else if (condition instanceof TypedComparison typed) {
            return typed.literal() instanceof String
                    && typed.operator() != Operator.EQUAL
                    && typed.operator() != Operator.STARTS_WITH;
        } else if (condition instanceof UntypedComparison untyped) {
            return untyped.literal() instanceof String && untyped.operator() == Operator.NOT_EQUAL;
        } else if (condition instanceof Condition.All all) {
            return isConcerned(all.parts());
        } else if (condition instanceof Condition.Any any) {
            return isConcerned(any.parts());
        } else if (condition instanceof Condition.Not not) {
            return isConcerned(not.negated());
        }
        // A screen is left alone: it stands for a test in another language, whose order is its own.
        return condition instanceof Condition.Every every && isConcerned(every.where());
    }

    private static boolean isConcerned(List<Condition> parts) {
        for (int i = 0; i < parts.size(); i++) {
            if (isConcerned(parts.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether it only orders one value against words, as SQL's {@code <}, {@code BETWEEN} and their negations do. */
    private static boolean isOrdering(Condition condition) {
        if (condition instanceof Condition.Not not) {
            return isOrdering(not.negated());
        } else if (condition instanceof Condition.All all) {
            return !all.parts().isEmpty() && all.parts().stream().allMatch(Enumerations::isOrdering);
        }
        return condition instanceof TypedComparison typed
                && typed.literal() instanceof String
                && typed.operator().isOrder();
    }

    private Condition ordered(Condition test, Domain domain) {
        if (domain.path().isEmpty()) {
            return test;
        }
        Domain.Order order = domain.order();
        Scaled known = domain.scaled.get(test);
        // A later schema may extend or reorder the scale, but neither brings one in nor takes the constants away.
        List<String> stored = resolution.decide(
                "order of " + domain.path(),
                () -> known != null
                        ? known.entries
                        : order == null ? List.of(Resolution.AS_WRITTEN) : entries(order.values()));
        if (stored.get(0).equals(Resolution.AS_WRITTEN)) {
            return test;
        }
        Scaled scaled = known;
        if (scaled == null) {
            boolean current = order != null && constants(test).allMatch(order.values()::contains);
            scaled = scale(
                    test,
                    domain,
                    (order != null && current)
                            ? order.values()
                            : Resolution.iris(stored, VALUE).toList());
            if (current && domain.scaled.size() < MAX_REMEMBERED) {
                domain.scaled.put(test, scaled);
            }
        }
        if (scaled.warning != null && !warnings.contains(scaled.warning)) {
            warnings = new ArrayList<>(warnings);
            warnings.add(scaled.warning);
        }
        return scaled.values;
    }

    private static Scaled scale(Condition test, Domain domain, List<String> scale) {
        for (String constant : constants(test).toList()) {
            if (!scale.contains(constant)) {
                throw new RefusedException(Problem.of(
                                Code.BAD_FILTER,
                                domain.path() + " is compared by the order of its enumeration, which has no such value")
                        .withFound(constant)
                        .withAllowed(String.join(", ", scale)));
            }
        }
        List<String> taken = IntStream.range(0, scale.size())
                .filter(rank -> takes(test, rank, scale))
                .mapToObj(scale::get)
                .toList();
        Domain.Order order = domain.order();
        Problem warning = (order == null || order.meant())
                ? null
                : Problem.of(
                        Code.DOUBTFUL_FILTER,
                        domain.path() + " is ordered as its XSD happens to list it, so the comparison takes "
                                + (taken.isEmpty() ? "nothing" : String.join(", ", taken))
                                + "; list the values with IN, or give the order in a shape's sh:in");
        return new Scaled(oneOf(taken, true), entries(scale), warning);
    }

    private static List<String> entries(List<String> scale) {
        return scale.stream().map(value -> VALUE + value).toList();
    }

    private static Stream<String> constants(Condition test) {
        if (test instanceof Condition.Not not) {
            return constants(not.negated());
        } else if (test instanceof Condition.All all) {
            return all.parts().stream().flatMap(Enumerations::constants);
        }
        return Stream.of((String) ((Comparison) test).literal());
    }

    private static boolean takes(Condition test, int rank, List<String> scale) {
        if (test instanceof Condition.Not not) {
            return !takes(not.negated(), rank, scale);
        } else if (test instanceof Condition.All all) {
            return all.parts().stream().allMatch(part -> takes(part, rank, scale));
        }
        Comparison comparison = (Comparison) test;
        return TypedValues.compare(rank, comparison.operator(), scale.indexOf((String) comparison.literal()));
    }

    /** One more entry stands for all that is outside the enumeration, so the answer is the same on every event. */
    private static Condition otherValues(Comparison unequal, Domain domain) {
        Set<String> values = domain.allowed().texts();
        if (values == null || values.size() > MAX_RESTATED || !values.contains((String) unequal.literal())) {
            return unequal;
        }
        return domain.restated.computeIfAbsent(unequal, unused -> {
            boolean typed = unequal instanceof TypedComparison;
            List<String> others = values.stream()
                    .filter(value -> !value.equals(unequal.literal()))
                    .toList();
            return new Restated(
                    unequal,
                    Condition.any(List.of(oneOf(others, typed), new Spans(new Unlisted(values, typed), 1, 1))));
        });
    }

    private static Condition oneOf(List<String> values, boolean typed) {
        return Condition.any(values.stream()
                .<Condition>map(value -> typed
                        ? new TypedComparison(Operator.EQUAL, value)
                        : new UntypedComparison(Operator.EQUAL, value))
                .toList());
    }
}
