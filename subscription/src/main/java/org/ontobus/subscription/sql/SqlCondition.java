package org.ontobus.subscription.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.work.Budget;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.conditions.TypedValues;

/**
 * Evaluates a selector in SQL's three-valued logic. Every expression has a list of values: none for {@code NULL} or
 * unknown, and several for a repeated property, of which any one may meet a test.
 */
record SqlCondition(Sql selector) implements Condition {

    private static final List<Object> UNKNOWN = List.of();
    private static final List<Object> TRUE = List.of(true);
    private static final List<Object> FALSE = List.of(false);

    @Override
    public boolean holds(Field at, Candidate candidate) {
        return truth(selector, candidate).equals(TRUE);
    }

    private static List<Object> truth(Sql sql, Candidate candidate) {
        return any(values(sql, candidate), value -> TypedValues.compare(value, Operator.EQUAL, true));
    }

    private static List<Object> values(Sql sql, Candidate candidate) {
        candidate.spend(Budget.OBJECT);
        if (sql instanceof Sql.Literal literal) {
            return listOf(literal.value());
        } else if (sql instanceof Sql.Values property) {
            List<Object> values = new ArrayList<>();
            fields(property, candidate).forEach(field -> values.addAll(listOf(TypedValues.of(field, candidate))));
            return values;
        } else if (sql instanceof Sql.In in) {
            List<Object> values = values(in.value(), candidate);
            List<Object> found = any(values, value -> meets(value, Operator.EQUAL, in.choices(), candidate));
            boolean comparable =
                    !in.isOfText() || values.stream().allMatch(value -> TypedValues.like(value, "") instanceof String);
            return comparable || found.equals(TRUE) ? found : UNKNOWN;
        } else if (sql instanceof Sql.Compiled xpath) {
            return xpath.condition().holds(candidate.event().root(), candidate) ? TRUE : FALSE;
        } else if (sql instanceof Sql.Junction junction) {
            return junction(junction, candidate);
        } else if (sql instanceof Sql.Not not) {
            List<Object> truth = truth(not.term(), candidate);
            return truth.isEmpty() ? UNKNOWN : truth.equals(TRUE) ? FALSE : TRUE;
        } else if (sql instanceof Sql.IsNull test) {
            return isNull(test.value(), candidate) ? TRUE : FALSE;
        } else if (sql instanceof Sql.Like like) {
            return any(values(like.value(), candidate), value -> like.pattern().matches(value, candidate));
        } else if (sql instanceof Sql.Compare compare) {
            List<Object> rights = values(compare.right(), candidate);
            return rights.isEmpty()
                    ? UNKNOWN
                    : any(
                            values(compare.left(), candidate),
                            left -> meets(left, compare.operator(), rights, candidate));
        } else if (sql instanceof Sql.Between between) {
            return between(between, candidate);
        }
        return arithmetic((Sql.Arithmetic) sql, candidate);
    }

    /** A node has no value to compare, but it is there. */
    private static boolean isNull(Sql sql, Candidate candidate) {
        return sql instanceof Sql.Values property
                ? fields(property, candidate).stream()
                        .allMatch(field -> field.datatype().kind() == Datatype.Kind.NIL)
                : values(sql, candidate).isEmpty();
    }

    private static List<Field> fields(Sql.Values property, Candidate candidate) {
        return Step.follow(property.path(), candidate.event().root(), candidate);
    }

    private static List<Object> junction(Sql.Junction junction, Candidate candidate) {
        List<Object> decisive = junction.and() ? FALSE : TRUE;
        List<Object> result = junction.and() ? TRUE : FALSE;
        for (Sql term : junction.terms()) {
            List<Object> truth = truth(term, candidate);
            if (truth.equals(decisive)) {
                return decisive;
            }
            result = truth.isEmpty() ? UNKNOWN : result;
        }
        return result;
    }

    /** One and the same value must lie between the bounds. */
    private static List<Object> between(Sql.Between between, Candidate candidate) {
        List<Object> lows = values(between.low(), candidate);
        List<Object> highs = values(between.high(), candidate);
        List<Object> within = any(
                values(between.value(), candidate),
                value -> (lows.isEmpty() || meets(value, Operator.GREATER_OR_EQUAL, lows, candidate))
                        && (highs.isEmpty() || meets(value, Operator.LESS_OR_EQUAL, highs, candidate)));
        return within.equals(TRUE) && (lows.isEmpty() || highs.isEmpty()) ? UNKNOWN : within;
    }

    private static List<Object> arithmetic(Sql.Arithmetic sum, Candidate candidate) {
        List<Object> lefts = values(sum.left(), candidate);
        List<Object> rights = values(sum.right(), candidate);
        candidate.spend(2L * Budget.OBJECT * lefts.size() * rights.size());
        List<Object> results = new ArrayList<>();
        lefts.forEach(left -> rights.forEach(
                right -> results.add(calculate(number(left, candidate), sum.operator(), number(right, candidate)))));
        return results;
    }

    private static Number number(Object value, Candidate candidate) {
        candidate.spend(TypedValues.steps(value, 0L));
        if (TypedValues.like(value, 0L) instanceof Number number) {
            return number;
        }
        throw new FilterFailure("arithmetic needs numbers, but met a value that is none");
    }

    private static Object calculate(Number left, char operator, Number right) {
        double a = left.doubleValue();
        double b = right.doubleValue();
        double result = switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> a / b;
            default -> a % b;
        };
        boolean exact = TypedValues.isWhole(left) && TypedValues.isWhole(right) && Math.abs(result) < 9e18;
        if (exact && "+-*".indexOf(operator) >= 0) {
            long x = left.longValue();
            long y = right.longValue();
            return operator == '+' ? x + y : operator == '-' ? x - y : x * y;
        }
        return result;
    }

    private static boolean meets(Object left, Operator operator, List<Object> rights, Candidate candidate) {
        return rights.stream().anyMatch(right -> TypedValues.compare(left, operator, right, candidate));
    }

    private static List<Object> any(List<Object> values, Predicate<Object> test) {
        return values.isEmpty() ? UNKNOWN : values.stream().anyMatch(test) ? TRUE : FALSE;
    }

    private static List<Object> listOf(@Nullable Object value) {
        return value == null ? UNKNOWN : List.of(value);
    }
}
