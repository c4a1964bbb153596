package org.ontobus.subscription.merging;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Restated;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.sql.LikePattern;
import org.ontobus.subscription.sql.Sql;
import org.ontobus.subscription.sql.SqlParser;

/**
 * Writes conditions as JMS selectors. It knows the forms that the index takes, and cannot know how a name will be
 * resolved, so what it writes has to be compiled and compared.
 */
final class Selectors {
    private Selectors() {}

    /** Ends the writing of a condition that has a part with no text. */
    private static final class Unwritable extends RuntimeException {
        Unwritable() {
            super(null, null, false, false);
        }
    }

    /** A term that can be joined to others by {@code AND}, or null. */
    static @Nullable String of(Condition condition) {
        try {
            return sql(condition);
        } catch (Unwritable e) {
            return null;
        }
    }

    private static String sql(Condition condition) {
        if (condition instanceof Condition.All all) {
            return joined(all.parts(), Selectors::sql, " AND ", "TRUE");
        } else if (condition instanceof Condition.Any any) {
            return joined(any.parts(), Selectors::sql, " OR ", "FALSE");
        } else if (condition instanceof Condition.Not not) {
            return "NOT (" + sql(not.negated()) + ")";
        } else if (condition instanceof Condition.Every every) {
            Condition where =
                    every.where() instanceof Condition.All both && both.parts().size() == 2
                            ? both.parts().get(1)
                            : every.where();
            if (where instanceof Condition.Not not) {
                return "NOT (" + test(name(every.path()), not.negated(), !where.equals(every.where())) + ")";
            }
        } else if (condition instanceof Condition.Some some && isSql(some.step())) {
            List<Step> path = new ArrayList<>();
            Condition where = some;
            for (; where instanceof Condition.Some inner; where = inner.where()) {
                path.add(inner.step());
            }
            return test(name(path), where, false);
        }
        return "XPATH " + Escapes.singleQuoted("/*[" + xpath(condition) + "]");
    }

    private static boolean isSql(Step step) {
        return step.role() == Step.Role.EITHER || step.role() == Step.Role.MESSAGE;
    }

    private static String name(List<Step> path) {
        String name = path.stream().map(step -> step.names().get(0)).collect(joining("."));
        // Lower-case letters are no proof against a keyword, so ask the parser.
        try {
            if (SqlParser.parse(name, Limits.DEFAULT).equals(new Sql.Name(name))) {
                return name;
            }
        } catch (RefusedException notAName) {
            // It is quoted below.
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String test(String name, Condition where, boolean asList) {
        if (where instanceof Restated restated) {
            return test(name, restated.written(), asList);
        } else if (where instanceof Condition.NotNil) {
            return name + " IS NOT NULL";
        } else if (where instanceof LikePattern like) {
            return name + " LIKE " + Escapes.singleQuoted(like.toString().replaceAll("(?s)^LIKE '|'$", ""))
                    + " ESCAPE '\\'";
        } else if (where instanceof Comparison prefix && prefix.operator() == Operator.STARTS_WITH) {
            String plain = (String) prefix.literal();
            String escaped = plain.replaceAll("[%_\\\\]", "\\\\$0");
            return name + " LIKE " + Escapes.singleQuoted(escaped + "%")
                    + (escaped.equals(plain) ? "" : " ESCAPE '\\'");
        } else if (where instanceof Comparison comparison) {
            String constant = constant(comparison.literal());
            return name + (asList ? " IN (" + constant + ")" : symbol(comparison.operator(), "<>") + constant);
        } else if (where instanceof Condition.Any any) {
            List<Object> values = listed(any);
            return values.isEmpty() || values.stream().anyMatch(Boolean.class::isInstance)
                    ? joined(any.parts(), part -> test(name, part, false), " OR ", "FALSE")
                    : name + " IN " + list(values);
        } else if (where instanceof Condition.All all && all.parts().size() == 2) {
            if (all.parts().get(1) instanceof LikePattern like) {
                return test(name, like, false);
            } else if (all.parts().get(0) instanceof Comparison low
                    && all.parts().get(1) instanceof Comparison high) {
                return name + " BETWEEN " + constant(low.literal()) + " AND " + constant(high.literal());
            }
        }
        throw new Unwritable();
    }

    private static String xpath(Condition condition) {
        if (condition instanceof Condition.All all) {
            return joined(all.parts(), Selectors::xpath, " and ", ".");
        } else if (condition instanceof Condition.Not not) {
            return "not(" + xpath(not.negated()) + ")";
        } else if (condition instanceof Condition.Only only) {
            String path = only.path().stream().map(Selectors::step).collect(joining("/"));
            return compared(path, only.where());
        } else if (condition instanceof Condition.Some some) {
            Condition where = some.where() instanceof Restated restated ? restated.written() : some.where();
            boolean plain = where instanceof Comparison comparison
                    ? comparison.operator() != Operator.STARTS_WITH
                    : where instanceof Condition.Any any && !listed(any).isEmpty();
            return plain
                    ? compared(step(some.step()), where)
                    : step(some.step()) + (where.equals(Condition.ALWAYS) ? "" : "[" + xpath(where) + "]");
        } else if (condition instanceof Condition.Any any && listed(any).isEmpty()) {
            return joined(any.parts(), Selectors::xpath, " or ", "not(.)");
        }
        return compared(".", condition instanceof Restated restated ? restated.written() : condition);
    }

    private static String compared(String path, Condition test) {
        if (test instanceof Condition.Any any) {
            return path + " = " + list(listed(any));
        } else if (test instanceof Comparison comparison) {
            return comparison.operator() == Operator.STARTS_WITH
                    ? "starts-with(" + path + ", " + constant(comparison.literal()) + ")"
                    : path + symbol(comparison.operator(), "!=") + constant(comparison.literal());
        }
        throw new Unwritable();
    }

    private static String step(Step step) {
        return (step.anywhere() ? ".//" : "")
                + (step.role() == Step.Role.ATTRIBUTE ? "@" : "")
                + (step.names().isEmpty() ? "*" : step.names().get(0));
    }

    /** The constants, if it is only a list of equalities. */
    private static List<Object> listed(Condition.Any any) {
        List<Object> values = new ArrayList<>();
        for (Condition part : any.parts()) {
            if (!(part instanceof Comparison comparison) || comparison.operator() != Operator.EQUAL) {
                return List.of();
            }
            values.add(comparison.literal());
        }
        return values;
    }

    private static String list(List<Object> values) {
        return values.stream().map(Selectors::constant).collect(joining(", ", "(", ")"));
    }

    private static String constant(Object value) {
        if (value instanceof Double number) {
            return number.isInfinite()
                    ? (number < 0 ? "-1e999" : "1e999")
                    : number.toString().replaceAll("\\.0$", "");
        }
        return value instanceof String || value instanceof Instant
                ? Escapes.singleQuoted(value.toString())
                : value.toString().toUpperCase(Locale.ROOT);
    }

    private static String symbol(Operator operator, String unequal) {
        return switch (operator) {
            case NOT_EQUAL -> " " + unequal + " ";
            case LESS -> " < ";
            case LESS_OR_EQUAL -> " <= ";
            case GREATER -> " > ";
            case GREATER_OR_EQUAL -> " >= ";
            default -> " = ";
        };
    }

    private static String joined(
            List<Condition> parts, Function<Condition, String> write, String between, String none) {
        return parts.isEmpty() ? none : parts.stream().map(write).collect(joining(between, "(", ")"));
    }
}
