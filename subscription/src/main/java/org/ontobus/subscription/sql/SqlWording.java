package org.ontobus.subscription.sql;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.subscription.conditions.Operator;

/** Writes a part of a selector as a selector that means the same. */
public final class SqlWording {
    private static final Pattern PLAIN_NAME = Pattern.compile(
            "(?!(?i:and|or|not|in|is|like|escape|between|null|true|false|xpath)$)[\\p{L}_$][\\p{L}\\d_$]*(\\.[\\p{L}_$][\\p{L}\\d_$]*)*");

    private SqlWording() {}

    public static String of(Sql sql) {
        if (sql instanceof Sql.Junction junction) {
            return junction.terms().stream()
                    .map(term -> term instanceof Sql.Junction ? "(" + of(term) + ")" : of(term))
                    .collect(joining(junction.and() ? " AND " : " OR "));
        } else if (sql instanceof Sql.Not not) {
            return hasOwnNegation(not.term()) ? test(not.term(), "NOT ") : "NOT " + operand(not.term());
        } else if (sql instanceof Sql.Compare compare) {
            return value(compare.left()) + " " + symbol(compare.operator()) + " " + value(compare.right());
        } else if (sql instanceof Sql.Arithmetic sum) {
            return operand(sum.left()) + " " + sum.operator() + " " + operand(sum.right());
        } else if (sql instanceof Sql.XPath xpath) {
            return "XPATH " + constant(xpath.text());
        } else if (sql instanceof Sql.Name name) {
            return PLAIN_NAME.matcher(name.name()).matches()
                    ? name.name()
                    : "\"" + name.name().replace("\"", "\"\"") + "\"";
        }
        return sql instanceof Sql.Literal literal ? constant(literal.value()) : test(sql, "");
    }

    /** Whether it has a form with {@code NOT} inside, such as {@code NOT IN}. */
    public static boolean hasOwnNegation(Sql sql) {
        return sql instanceof Sql.In
                || sql instanceof Sql.Like
                || sql instanceof Sql.Between
                || sql instanceof Sql.IsNull;
    }

    public static String constant(@Nullable Object value) {
        if (value instanceof String text) {
            return Escapes.singleQuoted(text);
        }
        return value instanceof Number
                ? value.toString().replace("Infinity", "1e999")
                : String.valueOf(value).toUpperCase(Locale.ROOT);
    }

    private static String test(Sql sql, String not) {
        if (sql instanceof Sql.In in) {
            return value(in.value()) + " " + not
                    + in.choices().stream().map(SqlWording::constant).collect(joining(", ", "IN (", ")"));
        } else if (sql instanceof Sql.Between between) {
            return value(between.value()) + " " + not + "BETWEEN " + value(between.low()) + " AND "
                    + value(between.high());
        } else if (sql instanceof Sql.Like like) {
            String pattern = like.pattern().text();
            return value(like.value()) + " " + not + "LIKE " + constant(pattern)
                    + (pattern.contains("\\") ? " ESCAPE '\\'" : "");
        }
        return value(((Sql.IsNull) sql).value()) + " IS " + not + "NULL";
    }

    private static String value(Sql sql) {
        return sql instanceof Sql.Arithmetic ? of(sql) : operand(sql);
    }

    private static String operand(Sql sql) {
        return sql instanceof Sql.Name || sql instanceof Sql.Literal || sql instanceof Sql.XPath
                ? of(sql)
                : "(" + of(sql) + ")";
    }

    private static String symbol(Operator operator) {
        return Stream.of("=", "<>", "<", "<=", ">", ">=")
                .filter(symbol -> Operator.of(symbol) == operator)
                .findFirst()
                .orElseThrow();
    }
}
