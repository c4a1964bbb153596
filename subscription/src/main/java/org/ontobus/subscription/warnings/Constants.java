package org.ontobus.subscription.warnings;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.saxon.Query;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.TypedComparison;
import org.ontobus.subscription.conditions.UntypedComparison;
import org.ontobus.subscription.domains.Allowed;
import org.ontobus.subscription.domains.Domain;
import org.ontobus.subscription.domains.Kind;

/** Holds a comparison's constant against what its property can be. */
final class Constants {
    private Constants() {}

    /** What is wrong, with the code {@code never-matches} if it can be why a filter never does; or null. */
    static @Nullable Problem check(Comparison comparison, Domain domain) {
        Object constant = comparison.literal();
        Operator operator = comparison.operator();
        Allowed allowed = domain.allowed();
        Set<Kind> kinds = allowed.kinds().stream().filter(Kind::hasValue).collect(Collectors.toSet());
        String name = domain.path();
        if (comparison instanceof TypedComparison && kinds.stream().noneMatch(kind -> kind.comparesWith(constant))) {
            return kinds.isEmpty() ? null : wrongKind(name, kinds, constant);
        } else if (constant instanceof String text
                && kinds.equals(Set.of(Kind.TIME))
                && operator != Operator.STARTS_WITH
                && Times.parse(text) == null) {
            return Problem.of(Code.DOUBTFUL_FILTER, name + " is a time, but is compared with text that is none")
                    .withFound(text)
                    .withAllowed("a date or dateTime, such as '2031-03-14' or '2031-03-14T07:10:00+01:00'");
        } else if (operator.isOrder()) {
            return constant instanceof String text && comparison instanceof UntypedComparison
                    ? alphabetical(domain, text)
                    : null;
        } else if (operator == Operator.STARTS_WITH) {
            return null;
        } else if (constant instanceof String text && allowed.texts() != null) {
            return allowed.texts().contains(text)
                    ? null
                    : unlisted(name, text, allowed.texts().stream().filter(value -> !value.isEmpty()));
        } else if (constant instanceof Number number
                && allowed.numbers() != null
                && kinds.equals(Set.of(Kind.NUMBER))) {
            return allowed.numbers().contains(number.doubleValue() + 0.0)
                    ? null
                    : unlisted(
                            name,
                            Query.text(number.doubleValue()),
                            allowed.numbers().stream().map(Query::text));
        }
        return null;
    }

    private static Problem unlisted(String name, String value, Stream<String> listed) {
        return Problem.of(Code.NEVER_MATCHES, "the enumeration of " + name + " has no such value")
                .withFound(value)
                .withAllowed(Spelling.nearest(value, listed.toList()));
    }

    private static @Nullable Problem alphabetical(Domain domain, String constant) {
        Domain.Order order = domain.order();
        return order == null
                ? null
                : Problem.of(
                                Code.DOUBTFUL_FILTER,
                                "XPath compares " + domain.path() + " by the alphabet, not by the order of its"
                                        + " enumeration; compare it in SQL, or list the values as in = ('a', 'b')")
                        .withFound(constant)
                        .withAllowed(String.join(", ", order.values()));
    }

    private static Problem wrongKind(String name, Set<Kind> kinds, Object constant) {
        String is = kinds.contains(Kind.NUMBER)
                ? "a number"
                : kinds.contains(Kind.BOOLEAN) ? "a boolean" : kinds.contains(Kind.TIME) ? "a time" : "text";
        String given = constant instanceof Number ? "a number" : constant instanceof Boolean ? "a boolean" : "text";
        return Problem.of(Code.NEVER_MATCHES, name + " is " + is + ", but is compared with " + given)
                .withFound(constant.toString())
                .withAllowed(is + (kinds.contains(Kind.NUMBER) || kinds.contains(Kind.BOOLEAN) ? " without" : " in")
                        + " quotes");
    }
}
