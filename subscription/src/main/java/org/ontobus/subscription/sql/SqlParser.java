package org.ontobus.subscription.sql;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.Operator;

/** Parses a JMS selector, with one method for each level of precedence. */
public final class SqlParser {
    private final Tokens tokens;
    private final Limits limits;
    private int depth;

    private SqlParser(String selector, Limits limits) {
        this.tokens = new Tokens(selector);
        this.limits = limits;
    }

    public static Sql parse(String selector, Limits limits) {
        SqlParser parser = new SqlParser(selector, limits);
        Sql parsed = parser.or();
        if (parser.tokens.kind() != Tokens.Kind.END) {
            throw parser.tokens.unexpected("AND, OR, a comparison or the end");
        }
        return parsed;
    }

    private Sql or() {
        return junction("OR", () -> junction("AND", this::not));
    }

    private Sql junction(String keyword, Supplier<Sql> term) {
        List<Sql> terms = new ArrayList<>();
        do {
            terms.add(term.get());
        } while (tokens.take(keyword));
        return terms.size() == 1 ? terms.get(0) : new Sql.Junction(keyword.equals("AND"), terms);
    }

    private Sql not() {
        return tokens.take("NOT") ? new Sql.Not(deeper(this::not)) : predicate(sum());
    }

    private Sql predicate(Sql value) {
        Operator operator = tokens.kind() == Tokens.Kind.SYMBOL ? Operator.of(tokens.text()) : null;
        if (operator != null) {
            tokens.next();
            Sql other = sum();
            if (value.equals(new Sql.Literal(null)) || other.equals(new Sql.Literal(null))) {
                throw new RefusedException(Problem.of(Code.BAD_FILTER, "a comparison with NULL is never true")
                        .withAllowed("IS NULL, IS NOT NULL"));
            }
            return new Sql.Compare(value, operator, other);
        }
        boolean is = tokens.take("IS");
        boolean negated = tokens.take("NOT");
        Sql test;
        if (is) {
            tokens.expect("NULL");
            test = new Sql.IsNull(value);
        } else if (tokens.take("BETWEEN")) {
            Sql low = sum();
            tokens.expect("AND");
            test = new Sql.Between(value, low, sum());
        } else if (tokens.take("IN")) {
            test = in(value);
        } else if (tokens.take("LIKE")) {
            test = like(value);
        } else if (negated) {
            throw tokens.unexpected("BETWEEN, IN or LIKE");
        } else {
            test = value;
        }
        return negated ? new Sql.Not(test) : test;
    }

    private Sql in(Sql value) {
        Set<Object> choices = new LinkedHashSet<>();
        tokens.expect("(");
        do {
            String sign = tokens.take("-") ? "-" : "";
            choices.add(tokens.kind() == Tokens.Kind.NUMBER || !sign.isEmpty() ? number(sign) : tokens.string());
        } while (tokens.take(","));
        tokens.expect(")");
        return new Sql.In(value, List.copyOf(choices));
    }

    private Sql like(Sql value) {
        String pattern = tokens.string();
        if (!tokens.take("ESCAPE")) {
            return new Sql.Like(value, LikePattern.of(pattern, -1));
        }
        if (tokens.text().codePoints().count() != 1) {
            throw tokens.unexpected("one character in single quotes");
        }
        return new Sql.Like(value, LikePattern.of(pattern, tokens.string().codePointAt(0)));
    }

    private Sql sum() {
        return arithmetic("+-", () -> arithmetic("*/%", this::signed));
    }

    private Sql arithmetic(String operators, Supplier<Sql> operand) {
        int outer = depth;
        Sql left = operand.get();
        while (tokens.kind() == Tokens.Kind.SYMBOL && operators.contains(tokens.text())) {
            descend();
            left = new Sql.Arithmetic(left, tokens.next().charAt(0), operand.get());
        }
        depth = outer;
        return left;
    }

    private Sql signed() {
        if (tokens.take("+")) {
            return deeper(this::signed);
        }
        if (!tokens.take("-")) {
            return primary();
        }
        return tokens.kind() == Tokens.Kind.NUMBER
                ? new Sql.Literal(number("-"))
                : new Sql.Arithmetic(new Sql.Literal(0L), '-', deeper(this::signed));
    }

    private Sql primary() {
        if (tokens.take("(")) {
            Sql inner = deeper(this::or);
            tokens.expect(")");
            return inner;
        } else if (tokens.take("XPATH")) {
            return new Sql.XPath(tokens.string());
        } else if (tokens.take("NULL")) {
            return new Sql.Literal(null);
        } else if (tokens.at("TRUE") || tokens.at("FALSE")) {
            return new Sql.Literal(tokens.next().equals("TRUE"));
        }
        return switch (tokens.kind()) {
            case NAME -> new Sql.Name(tokens.next());
            case STRING -> new Sql.Literal(tokens.next());
            case NUMBER -> new Sql.Literal(number(""));
            case SYMBOL, END -> throw tokens.unexpected("a name, a value or an opening parenthesis");
        };
    }

    /** Numbers are written as in Java, where a leading 0 means octal. */
    private Number number(String sign) {
        if (tokens.kind() != Tokens.Kind.NUMBER) {
            throw tokens.unexpected("a number");
        }
        String text = tokens.text();
        boolean hex = text.regionMatches(true, 0, "0x", 0, 2);
        char last = Character.toUpperCase(text.charAt(text.length() - 1));
        String digits = sign
                + (last == 'L' || (!hex && (last == 'F' || last == 'D')) ? text.substring(0, text.length() - 1) : text);
        try {
            boolean whole = hex || last == 'L' || Numbers.isInteger(text);
            Number number = whole ? (Number) Long.decode(digits) : (Number) Numbers.parse(digits);
            tokens.next();
            return number;
        } catch (NumberFormatException e) {
            throw tokens.unexpected("a whole number of up to 64 bits, with no leading zero unless it is octal");
        }
    }

    private Sql deeper(Supplier<Sql> inner) {
        descend();
        Sql parsed = inner.get();
        depth--;
        return parsed;
    }

    private void descend() {
        if (++depth > limits.filterDepth()) {
            throw limits.filterTooDeep();
        }
    }
}
