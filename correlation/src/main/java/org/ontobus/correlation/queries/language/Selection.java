package org.ontobus.correlation.queries.language;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.syntax.Escapes;

/** Writes a query's condition as selectors, and notes what it tests. Used for one query. */
final class Selection {
    private static final Map<String, String> MIRRORED = Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");

    final List<String> predicates = new ArrayList<>();
    final Set<Query.Watch> watches = new LinkedHashSet<>();
    boolean testsTable;

    private final Scope scope;
    private final Function<Expr.Name, Query.Watch> watchOf;
    private final List<Conjunct> conjuncts = new ArrayList<>();

    /** The names that the conjunct in hand uses. */
    private Set<String> used = new HashSet<>();

    private record Conjunct(String selector, Set<String> used) {}

    Selection(@Nullable Expr where, Scope scope, Function<Expr.Name, Query.Watch> watchOf) {
        this.scope = scope;
        this.watchOf = watchOf;
        if (where != null) {
            split(where);
        }
    }

    String selector() {
        return conjuncts.stream().map(Conjunct::selector).collect(joining(" AND "));
    }

    /** An event that fails the condition is still the one before the next, so with changes only its keys can rule it out. */
    String feed() {
        return conjuncts.stream()
                .filter(conjunct -> conjunct.used.stream()
                        .allMatch(name -> !name.startsWith(Term.OfTable.MARK)
                                && watches.stream()
                                        .allMatch(watch -> watch.keys().stream()
                                                .anyMatch(key -> key.name().equals(name)))))
                .map(Conjunct::selector)
                .collect(joining(" AND "));
    }

    private void split(Expr expr) {
        if (expr instanceof Expr.Junction junction && junction.and()) {
            junction.terms().forEach(this::split);
        } else {
            used = new HashSet<>();
            conjuncts.add(new Conjunct(write(expr), used));
        }
    }

    private String write(Expr expr) {
        if (expr instanceof Expr.Name name) {
            Term term = scope.resolve(name).term();
            testsTable |= term instanceof Term.OfTable;
            return use(term.name());
        } else if (expr instanceof Expr.Constant constant) {
            return constant(constant.value());
        } else if (expr instanceof Expr.XPath xpath) {
            used.add("");
            predicates.add("XPATH " + xpath.text());
            return "XPATH " + constant(xpath.text());
        } else if (expr instanceof Expr.Junction junction) {
            return junction.terms().stream()
                    .map(this::write)
                    .collect(joining(junction.and() ? " AND " : " OR ", "(", ")"));
        } else if (expr instanceof Expr.Not not) {
            return "NOT " + write(not.term());
        } else if (expr instanceof Expr.Arithmetic sum) {
            List.of(sum.left(), sum.right()).forEach(scope::needNumber);
            return "(" + operand(sum.left()) + " " + sum.operator() + " " + operand(sum.right()) + ")";
        }
        return expr instanceof Expr.Change change ? change(change) : test((Expr.Test) expr);
    }

    private String operand(Expr expr) {
        return expr instanceof Expr.Test || expr instanceof Expr.Not || expr instanceof Expr.Change
                ? "(" + write(expr) + ")"
                : write(expr);
    }

    private String test(Expr.Test test) {
        String operator = test.operator();
        BinaryOperator<Expr> fitting = operator.equals("LIKE") ? (side, other) -> side : this::fit;
        String value = operand(test.others().stream().reduce(test.value(), fitting));
        List<String> others = test.others().stream()
                .map(other -> operand(fitting.apply(other, test.value())))
                .toList();
        switch (operator) {
            case "IN" -> others.forEach(other -> note(value, "="));
            case "BETWEEN" -> List.of(">=", "<=").forEach(each -> note(value, each));
            default -> {
                boolean mirrored = test.value() instanceof Expr.Constant && others.size() == 1;
                note(mirrored ? others.get(0) : value, mirrored ? MIRRORED.getOrDefault(operator, operator) : operator);
            }
        }
        return value + " " + operator
                + switch (operator) {
                    case "IN" -> " (" + String.join(", ", others) + ")";
                    case "IS NULL" -> "";
                    default -> " " + String.join(operator.equals("LIKE") ? " ESCAPE " : " AND ", others);
                };
    }

    /** One side of a comparison. A table says nothing of its columns' kinds, so '7' finds the number 7 there. */
    private Expr fit(Expr side, Expr other) {
        if (!scope.isNumber(other)) {
            return side;
        }
        scope.needNumber(side);
        BigDecimal number = scope.isColumn(other)
                        && side instanceof Expr.Constant constant
                        && constant.value() instanceof String text
                ? Values.number(text)
                : null;
        return number == null ? side : new Expr.Constant(number);
    }

    private String change(Expr.Change change) {
        Query.Watch watch = watchOf.apply(change.name());
        watches.add(watch);
        note(
                watch.property().name(),
                List.of("fell", "changed", "rose").get(change.direction() + 1) + (change.percent() ? " %" : ""));
        if (change.direction() == 0 && change.strictly() && change.amount().signum() == 0) {
            return use(Query.Watch.DIFFERS + watch.name()) + " = TRUE";
        }
        String difference = use((change.percent() ? Query.Watch.PERCENT : Query.Watch.AMOUNT) + watch.name());
        String up = difference + (change.strictly() ? " > " : " >= ") + constant(change.amount());
        String down = difference
                + (change.strictly() ? " < " : " <= ")
                + constant(change.amount().negate());
        return change.direction() > 0 ? up : change.direction() < 0 ? down : "(" + up + " OR " + down + ")";
    }

    private void note(String column, String operator) {
        predicates.add((column.replace("\"", "") + " " + operator).intern());
    }

    private String use(String name) {
        used.add(name);
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String constant(Object value) {
        if (value instanceof BigDecimal number) {
            BigDecimal plain = Values.canonical(number);
            boolean whole = plain.scale() == 0 && plain.unscaledValue().bitLength() < Long.SIZE;
            return whole ? plain.toPlainString() : Double.toString(plain.doubleValue());
        }
        return value instanceof String text ? Escapes.singleQuoted(text) : value.toString();
    }
}
