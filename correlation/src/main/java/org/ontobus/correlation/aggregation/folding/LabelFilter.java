package org.ontobus.correlation.aggregation.folding;

import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Column;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.TypedValues;
import org.ontobus.subscription.sql.Sql;
import org.ontobus.subscription.sql.SqlParser;
import org.ontobus.subscription.sql.SqlWording;

/**
 * Compiles the selector of a live silence. It must mute alerts whose events are long gone, so it looks at their labels
 * and their severity alone, and answers as a subscription's selector would.
 */
final class LabelFilter {
    /** Null is SQL's unknown. */
    private interface Test {
        @Nullable
        Boolean on(Alert.Likeness alert);
    }

    /** A name's values, and what a constant becomes to be compared with them. */
    private record Operand(Function<Alert.Likeness, List<Object>> values, UnaryOperator<Object> constant) {}

    private final Plan plan;

    private LabelFilter(Plan plan) {
        this.plan = plan;
    }

    static Predicate<Alert.Likeness> of(String selector, Plan plan) {
        Test test = new LabelFilter(plan).test(SqlParser.parse(selector, Limits.DEFAULT));
        return alert -> Boolean.TRUE.equals(test.on(alert));
    }

    /** The selector of the alerts that have these values of the rule's keys. */
    static String selecting(List<@Nullable Object> keys, Plan plan) {
        StringJoiner terms = new StringJoiner(" AND ").setEmptyValue("TRUE");
        for (int i = 0; i < keys.size(); i++) {
            Plan.Label label = plan.labels().get(plan.keys().get(i).label());
            String name = SqlWording.of(new Sql.Name(label.name()));
            List<Object> values = Values.list(keys.get(i));
            if (values.isEmpty()) {
                terms.add(name + " IS NULL");
            }
            for (Object value : values) {
                Object constant = label.kind() == Column.Kind.TIME ? Values.text(value, label.kind()) : value;
                terms.add(name + " = " + SqlWording.constant(constant));
            }
        }
        return terms.toString();
    }

    private Test test(Sql sql) {
        if (sql instanceof Sql.Junction junction) {
            return junction(junction.terms().stream().map(this::test).toList(), !junction.and());
        } else if (sql instanceof Sql.Not not) {
            Test negated = test(not.term());
            return alert -> {
                Boolean truth = negated.on(alert);
                return truth == null ? null : Boolean.valueOf(!truth);
            };
        } else if (sql instanceof Sql.Literal literal && literal.value() instanceof Boolean truth) {
            return alert -> truth;
        } else if (sql instanceof Sql.Name) {
            return test(new Sql.Compare(sql, Operator.EQUAL, new Sql.Literal(true)));
        } else if (sql instanceof Sql.Compare compare) {
            return compare.left() instanceof Sql.Literal && compare.right() instanceof Sql.Name
                    ? test(new Sql.Compare(compare.right(), compare.operator().mirrored(), compare.left()))
                    : any(compare.left(), operand -> meets(operand, compare.operator(), compare.right()));
        } else if (sql instanceof Sql.Between between) {
            return any(
                    between.value(),
                    operand -> meets(operand, Operator.GREATER_OR_EQUAL, between.low())
                            .and(meets(operand, Operator.LESS_OR_EQUAL, between.high())));
        } else if (sql instanceof Sql.In in) {
            return any(in.value(), operand -> {
                List<Object> choices =
                        in.choices().stream().map(operand.constant).toList();
                return value -> choices.stream().anyMatch(choice -> TypedValues.compare(value, Operator.EQUAL, choice));
            });
        } else if (sql instanceof Sql.Like like) {
            boolean severity = like.value() instanceof Sql.Name name
                    && plan.scale().names().contains(name.name());
            if (severity) {
                throw new RefusedException(
                        Code.BAD_FILTER, "a severity is compared by =, IN or its order, not by LIKE");
            }
            return any(like.value(), operand -> value -> like.pattern().matches(text(value)));
        } else if (sql instanceof Sql.IsNull isNull) {
            Operand operand = operand(isNull.value());
            return alert -> operand.values.apply(alert).isEmpty();
        }
        throw unsupported();
    }

    private static Test junction(List<Test> terms, boolean decisive) {
        return alert -> {
            Boolean result = !decisive;
            for (Test term : terms) {
                Boolean truth = term.on(alert);
                if (truth == null) {
                    result = null;
                } else if (truth == decisive) {
                    return truth;
                }
            }
            return result;
        };
    }

    private Test any(Sql name, Function<Operand, Predicate<Object>> compile) {
        Operand operand = operand(name);
        Predicate<Object> test = compile.apply(operand);
        return alert -> {
            List<Object> values = operand.values.apply(alert);
            return values.isEmpty() ? null : Boolean.valueOf(values.stream().anyMatch(test));
        };
    }

    private static Predicate<Object> meets(Operand operand, Operator operator, Sql other) {
        if (other instanceof Sql.Name name) {
            throw new RefusedException(Problem.of(
                            Code.BAD_FILTER, "a silence compares a property with a constant; put text in single quotes")
                    .withFound(name.name()));
        }
        if (!(other instanceof Sql.Literal literal) || literal.value() == null) {
            throw unsupported();
        }
        Object constant = operand.constant.apply(literal.value());
        return value -> TypedValues.compare(value, operator, constant);
    }

    private Operand operand(Sql sql) {
        if (!(sql instanceof Sql.Name written)) {
            throw unsupported();
        }
        String name = written.name();
        if (plan.scale().names().contains(name)) {
            return severity(name, plan.scale());
        }
        for (int i = 0; i < plan.labels().size(); i++) {
            Plan.Label label = plan.labels().get(i);
            if (label.path().equals(name) || label.name().equals(name)) {
                return label(i, name, label.kind());
            }
        }
        List<String> known = Stream.concat(plan.labels().stream().map(Plan.Label::name), plan.scale().names().stream())
                .toList();
        throw new RefusedException(Problem.of(
                        Code.UNKNOWN_NAME,
                        "the rule " + plan.rule() + " does not keep this of its alerts; a line \"labels " + name
                                + "\" would")
                .withFound(name)
                .withAllowed(Spelling.nearest(name, known)));
    }

    private static Operand label(int index, String name, Column.Kind kind) {
        UnaryOperator<Object> typed = switch (kind) {
            case TIME -> value -> value instanceof Long time ? Instant.ofEpochMilli(time) : value;
            case TEXT -> value -> new TypedValues.Untyped(value.toString());
            default -> value -> value;
        };
        return new Operand(
                alert -> Values.list(alert.labels().get(index)).stream()
                        .map(typed)
                        .toList(),
                constant -> switch (kind) {
                    case TIME -> fitting(Times.parse(constant.toString()), constant, name, "a dateTime in quotes");
                    case INTEGER, NUMBER ->
                        fitting(constant instanceof Number ? constant : null, constant, name, "a number");
                    case BOOLEAN ->
                        fitting(constant instanceof Boolean ? constant : null, constant, name, "TRUE, FALSE");
                    default -> constant;
                });
    }

    /** Words are compared by their ranks, and numbers as they are. */
    private static Operand severity(String name, Scale scale) {
        boolean words = !scale.words().isEmpty();
        return new Operand(
                alert -> alert.rank() == Scale.UNRANKED
                        ? List.of()
                        : Values.list(words ? (Object) alert.rank() : scale.severity(alert.rank())),
                constant -> words
                        ? fitting(scale.rank(constant.toString()), constant, name, String.join(", ", scale.words()))
                        : fitting(constant instanceof Number ? constant : null, constant, name, "a number"));
    }

    private static String text(Object value) {
        return value instanceof TypedValues.Untyped untyped ? untyped.text() : value.toString();
    }

    private static Object fitting(@Nullable Object converted, Object constant, String name, String allowed) {
        if (converted == null) {
            throw new RefusedException(Problem.of(Code.BAD_FILTER, name + " never has this value")
                    .withFound(constant.toString())
                    .withAllowed(allowed));
        }
        return converted;
    }

    private static RefusedException unsupported() {
        return new RefusedException(Problem.of(
                        Code.BAD_FILTER,
                        "a live silence compares properties with constants; one in the rule's file can have any selector")
                .withAllowed("=, <>, <, <=, >, >=, BETWEEN, IN, LIKE, IS NULL, AND, OR, NOT"));
    }
}
