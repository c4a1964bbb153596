package org.ontobus.correlation.queries.language;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Times;

/** Parses a query's clauses. Those after FROM and JOIN may come in any order. */
final class Parser {
    static final List<String> RESERVED = List.of(
            "SELECT", "FROM", "JOIN", "INNER", "LEFT", "ON", "USING", "WHERE", "GROUP", "PER", "AT", "EVERY", "STORE",
            "EXPIRES", "UNTIL", "FOR", "OVER", "AND", "OR", "NOT", "AS", "HAVING", "ORDER", "LIMIT");

    private static final List<String> CLAUSES =
            List.of("WHERE", "GROUP BY", "PER", "AT EVERY", "STORE", "EXPIRES", "JOIN");
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);
    private static final int MOST_ITEMS = 256;

    private final Cursor cursor;
    private final Limits limits;
    private final Draft draft = new Draft();
    private final Set<String> given = new HashSet<>();

    private Parser(Cursor cursor, Limits limits) {
        this.cursor = cursor;
        this.limits = limits;
    }

    static Draft parse(Cursor cursor, Limits limits) {
        Parser parser = new Parser(cursor, limits);
        parser.head();
        while (!cursor.atEnd() && !cursor.take(";")) {
            parser.clause();
        }
        if (!cursor.atEnd()) {
            throw cursor.unexpected("the end, since this takes one query");
        }
        return parser.draft;
    }

    /** A word that begins a clause is a name too, where nothing but a name can stand. */
    static Expr.Name name(Cursor cursor, String what) {
        int at = cursor.at();
        List<String> steps = new ArrayList<>();
        do {
            String step =
                    steps.isEmpty() && cursor.isAtAny(List.of("FROM", "WHERE", "AND", "OR")) ? null : cursor.word();
            if (step == null) {
                throw cursor.unexpected(what);
            }
            steps.add(step);
        } while (cursor.take("."));
        return new Expr.Name(steps, at);
    }

    private void head() {
        cursor.expect("SELECT");
        do {
            draft.items.add(item(true));
            if (draft.items.size() > MOST_ITEMS) {
                throw cursor.refuse(cursor.at(), "a query may select at most " + MOST_ITEMS + " columns");
            }
        } while (cursor.take(","));
        if (!cursor.take("FROM")) {
            throw cursor.unexpected("a comma, AS or FROM");
        }
        draft.from = source("a type");
        draft.outer = cursor.take("LEFT", "JOIN") || cursor.take("LEFT", "OUTER", "JOIN");
        if (draft.outer || cursor.take("JOIN") || cursor.take("INNER", "JOIN")) {
            draft.table = source("a table");
            keys();
        }
    }

    private Draft.Item item(boolean mayHaveAlias) {
        int at = cursor.at();
        if (cursor.take("*")) {
            return new Draft.Item(null, null, "", at);
        }
        Measure measure = Stream.of(Measure.values())
                .filter(each -> cursor.take(each.name(), "("))
                .findFirst()
                .orElse(null);
        Expr.Name name =
                measure == Measure.COUNT && cursor.take("*") ? null : name(cursor, "a property, an aggregate or *");
        if (measure != null) {
            cursor.expect(")");
        } else if (name != null && cursor.take("(")) {
            throw cursor.refuse(
                    at,
                    Problem.of(Code.UNKNOWN_NAME, "there is no such aggregate")
                            .withFound(name.text())
                            .withAllowed(Spelling.nearest(
                                    name.text(),
                                    Stream.of(Measure.values())
                                            .map(Measure::name)
                                            .toList())));
        }
        return new Draft.Item(
                measure, name, mayHaveAlias && cursor.take("AS") ? word("a name for the column") : "", at);
    }

    private Draft.Source source(String what) {
        Expr.Name name = name(cursor, what);
        if (cursor.take(":")) {
            name = new Expr.Name(List.of(name.text() + ":" + name(cursor, what).text()), name.at());
        }
        if (cursor.take("AS")) {
            return new Draft.Source(name, word("another name for it"));
        }
        // A word is an alias only if a clause follows it, so that a misspelt keyword is reported as one.
        int at = cursor.at();
        String alias = cursor.isAtAny(RESERVED) ? null : cursor.word();
        if (alias == null || !(cursor.atEnd() || cursor.isAtAny(RESERVED) || cursor.isAtAny(List.of(";")))) {
            cursor.returnTo(at);
            return new Draft.Source(name, "");
        }
        return new Draft.Source(name, alias);
    }

    private void keys() {
        if (cursor.take("USING", "(")) {
            names("a column").forEach(name -> draft.on.add(new Draft.Pair(name, name)));
            cursor.expect(")");
            return;
        } else if (!cursor.take("ON")) {
            throw cursor.unexpected("ON property = column, or USING (name)");
        }
        do {
            Expr.Name left = name(cursor, "a property");
            cursor.expect("=");
            draft.on.add(new Draft.Pair(left, name(cursor, "a column of the table")));
        } while (cursor.take("AND"));
    }

    private void clause() {
        int at = cursor.at();
        if (cursor.take("WHERE")) {
            once("WHERE", at);
            draft.whereAt = cursor.at();
            draft.where = new ConditionParser(cursor, limits).condition();
        } else if (cursor.take("GROUP", "BY")) {
            once("GROUP BY", at);
            draft.groupBy.addAll(names("a property"));
        } else if (cursor.take("PER")) {
            once("PER", at);
            draft.per.addAll(names("a property"));
        } else if (cursor.take("AT", "EVERY") || cursor.take("EVERY")) {
            once("an interval", at);
            cursor.take("INTERVAL", "OF");
            draft.interval = Spans.take(cursor, SHORTEST_INTERVAL);
        } else if (cursor.take("STORE")) {
            store(at);
        } else if (cursor.take("EXPIRES", "AT") || cursor.take("UNTIL")) {
            once("an expiry", at);
            draft.until = instant();
        } else if (cursor.take("EXPIRES", "IN")
                || cursor.take("EXPIRES", "AFTER")
                || cursor.take("EXPIRES")
                || cursor.take("OVER", "THE", "NEXT")
                || cursor.take("FOR")) {
            once("an expiry", at);
            draft.life = Spans.take(cursor, Duration.ofMillis(1));
        } else {
            String typed = Objects.requireNonNullElse(cursor.word(), "");
            cursor.returnTo(at);
            throw cursor.unexpected(Spelling.nearest(
                    typed, CLAUSES.subList(0, CLAUSES.size() - (given.isEmpty() && draft.table == null ? 0 : 1))));
        }
    }

    private void store(int at) {
        cursor.take("=");
        cursor.take("ONLY");
        cursor.take("THE");
        String kind = cursor.takeAny(List.of("TOP", "BOTTOM", "LAST", "NOTHING"));
        if (kind == null) {
            once("a time to store for", at);
            cursor.take("FOR");
            draft.window = Spans.take(cursor, Duration.ofMillis(1));
            return;
        }
        once("a number of rows to store", at);
        draft.rows = kind.equals("NOTHING") ? 0 : count();
        if (kind.equals("LAST")) {
            cursor.take("ROWS");
        } else if (!kind.equals("NOTHING")) {
            cursor.take("BY");
            draft.highest = kind.equals("TOP");
            draft.rank = item(false);
        }
    }

    private int count() {
        int at = cursor.at();
        BigDecimal count = cursor.number();
        if (count == null || count.scale() != 0 || count.signum() < 1 || count.doubleValue() > Retention.MOST_ROWS) {
            cursor.returnTo(at);
            throw cursor.unexpected("a number of rows, from 1 to " + Retention.MOST_ROWS);
        }
        return count.intValue();
    }

    private Instant instant() {
        int at = cursor.at();
        String text = cursor.string();
        Instant instant = text == null ? null : Times.parse(Times.asDateTime(text));
        if (instant == null
                || Math.abs(instant.getEpochSecond())
                        > Instant.parse("9999-12-31T00:00:00Z").getEpochSecond()) {
            cursor.returnTo(at);
            throw cursor.unexpected("a time in single quotes, such as '2031-03-14T06:30:00Z'");
        }
        return instant;
    }

    private List<Expr.Name> names(String what) {
        List<Expr.Name> names = new ArrayList<>();
        do {
            names.add(name(cursor, what));
        } while (cursor.take(","));
        return names;
    }

    private String word(String what) {
        String word = cursor.isAtAny(List.of("FROM")) ? null : cursor.word();
        if (word == null || word.isEmpty()) {
            throw cursor.unexpected(what);
        }
        return word;
    }

    private void once(String clause, int at) {
        if (!given.add(clause)) {
            throw cursor.refuse(at, "the query has " + clause + " already");
        }
    }
}
