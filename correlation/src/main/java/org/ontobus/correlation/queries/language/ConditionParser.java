package org.ontobus.correlation.queries.language;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Limits;

/** Parses what follows WHERE, with one method for each level of precedence. */
final class ConditionParser {
    private static final List<String> COMPARISONS = List.of("<=", ">=", "<>", "!=", "=", "<", ">", "≤", "≥", "≠");
    private static final Map<String, String> SPELLINGS = Map.of("!=", "<>", "≠", "<>", "≤", "<=", "≥", ">=");
    private static final List<String> SUMS = List.of("+", "-");
    private static final List<String> PRODUCTS = List.of("*", "/", "%");
    private static final List<String> UP = List.of("ROSE", "RISES", "INCREASED", "INCREASES");
    private static final List<String> DOWN = List.of("FELL", "FALLS", "DECREASED", "DECREASES");
    private static final List<String> EITHER = List.of("CHANGED", "CHANGES");

    private final Cursor cursor;
    private final Limits limits;
    private int depth;

    ConditionParser(Cursor cursor, Limits limits) {
        this.cursor = cursor;
        this.limits = limits;
    }

    Expr condition() {
        return junction("OR", () -> junction("AND", this::negation));
    }

    private Expr junction(String keyword, Supplier<Expr> term) {
        List<Expr> terms = new ArrayList<>();
        do {
            terms.add(term.get());
        } while (cursor.take(keyword));
        return terms.size() == 1 ? terms.get(0) : new Expr.Junction(keyword.equals("AND"), terms);
    }

    private Expr negation() {
        return cursor.take("NOT") ? new Expr.Not(deeper(this::negation)) : test(sum());
    }

    private Expr test(Expr value) {
        String operator = cursor.takeAny(COMPARISONS);
        if (operator != null) {
            return comparison(value, SPELLINGS.getOrDefault(operator, operator), sum());
        } else if (value instanceof Expr.Name name
                && Stream.of(UP, DOWN, EITHER).anyMatch(cursor::isAtAny)) {
            return change(name);
        }
        boolean is = cursor.take("IS");
        boolean negated = cursor.take("NOT");
        Expr test;
        if (is) {
            cursor.expect("NULL");
            test = new Expr.Test(value, "IS NULL", List.of());
        } else if (cursor.take("BETWEEN")) {
            Expr low = sum();
            cursor.expect("AND");
            test = new Expr.Test(value, "BETWEEN", List.of(low, sum()));
        } else if (cursor.take("IN", "(")) {
            test = new Expr.Test(value, "IN", list());
        } else if (cursor.take("LIKE")) {
            Expr pattern = text();
            test = new Expr.Test(value, "LIKE", cursor.take("ESCAPE") ? List.of(pattern, text()) : List.of(pattern));
        } else if (negated) {
            throw cursor.unexpected("BETWEEN, IN or LIKE");
        } else {
            test = value;
        }
        return negated ? new Expr.Not(test) : test;
    }

    /** In {@code symbol = 'ORA' or 'SUN' AND volume > 1000}, the second value is another choice, and binds tighter than AND. */
    private Expr comparison(Expr value, String operator, Expr other) {
        List<Expr> choices = new ArrayList<>(List.of(other));
        while (operator.equals("=") && other instanceof Expr.Constant) {
            int at = cursor.at();
            Expr choice = cursor.take("OR") ? constant() : null;
            if (choice == null
                    || Stream.of(COMPARISONS, SUMS, PRODUCTS, List.of("BETWEEN", "IN", "LIKE"))
                            .anyMatch(cursor::isAtAny)) {
                cursor.returnTo(at);
                break;
            }
            choices.add(choice);
        }
        return new Expr.Test(value, choices.size() > 1 ? "IN" : operator, choices);
    }

    private Expr change(Expr.Name name) {
        int direction = cursor.takeAny(UP) != null ? 1 : cursor.takeAny(DOWN) != null ? -1 : 0;
        if (direction == 0) {
            cursor.takeAny(EITHER);
        }
        boolean by = cursor.take("BY");
        boolean strictly = cursor.take("MORE", "THAN");
        boolean promised = cursor.take("AT", "LEAST") || strictly || by;
        BigDecimal amount = cursor.number();
        if (amount == null && promised) {
            throw cursor.unexpected("an amount, such as 2 or 5%");
        }
        return amount == null
                ? new Expr.Change(name, direction, BigDecimal.ZERO, false, true)
                : new Expr.Change(name, direction, amount, cursor.take("%") || cursor.take("PERCENT"), strictly);
    }

    private List<Expr> list() {
        List<Expr> items = new ArrayList<>();
        do {
            Expr item = constant();
            if (item == null) {
                throw cursor.unexpected("a number, or text in single quotes");
            }
            items.add(item);
        } while (cursor.take(","));
        cursor.expect(")");
        return items;
    }

    private Expr sum() {
        return arithmetic(SUMS, () -> arithmetic(PRODUCTS, this::primary));
    }

    private Expr arithmetic(List<String> operators, Supplier<Expr> operand) {
        int outer = depth;
        Expr left = operand.get();
        for (String operator = cursor.takeAny(operators); operator != null; operator = cursor.takeAny(operators)) {
            descend();
            left = new Expr.Arithmetic(left, operator, operand.get());
        }
        depth = outer;
        return left;
    }

    private Expr primary() {
        Expr constant = constant();
        if (constant != null) {
            return constant;
        } else if (cursor.take("(")) {
            Expr inner = deeper(this::condition);
            cursor.expect(")");
            return inner;
        } else if (cursor.take("-")) {
            return new Expr.Arithmetic(new Expr.Constant(BigDecimal.ZERO), "-", deeper(this::primary));
        } else if (cursor.take("XPATH")) {
            return new Expr.XPath((String) text().value());
        } else if (cursor.isAtAny(List.of("NULL"))) {
            throw cursor.unexpected("IS NULL or IS NOT NULL, since a comparison with NULL is never true");
        }
        String truth = cursor.takeAny(List.of("TRUE", "FALSE"));
        return truth != null
                ? new Expr.Constant(truth.equals("TRUE"))
                : Parser.name(cursor, "a name, a value or an opening parenthesis");
    }

    private @Nullable Expr constant() {
        int at = cursor.at();
        String text = cursor.string();
        if (text != null) {
            return new Expr.Constant(text);
        }
        boolean negative = "-".equals(cursor.takeAny(SUMS));
        BigDecimal number = cursor.number();
        if (number == null) {
            cursor.returnTo(at);
            return null;
        }
        return new Expr.Constant(negative ? number.negate() : number);
    }

    private Expr.Constant text() {
        String text = cursor.string();
        if (text == null) {
            throw cursor.unexpected("text in single quotes");
        }
        return new Expr.Constant(text);
    }

    private Expr deeper(Supplier<Expr> inner) {
        descend();
        Expr parsed = inner.get();
        depth--;
        return parsed;
    }

    private void descend() {
        if (++depth > limits.filterDepth()) {
            throw cursor.refuse(cursor.at(), limits.filterTooDeep().problems().get(0));
        }
    }
}
