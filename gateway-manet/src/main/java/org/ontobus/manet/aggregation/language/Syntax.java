package org.ontobus.manet.aggregation.language;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.folding.Fold;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Spelling;

/**
 * A query as it is written.
 *
 * <pre>
 * [NAME:] SELECT item, ... [INTO type] FROM type [WHERE selector] [GROUP BY property, ...] EVERY duration
 * item:   property [AS name]  |  function(property) [AS name]  |  COUNT(*) [AS name]
 * </pre>
 *
 * @param name its name, or else its first word with all its text
 */
record Syntax(
        Word name, List<Item> items, @Nullable Word into, Word type, Word selector, List<Word> keys, Duration epoch) {
    private static final Map<String, Duration> UNITS = Map.of(
            "s|secs?|seconds?", Duration.ofSeconds(1),
            "m|mins?|minutes?", Duration.ofMinutes(1),
            "h|hours?", Duration.ofHours(1),
            "ms", Duration.ofMillis(1));
    private static final String EPOCHS = "from 1s to 1h, such as 30s, 1m30s or 10 minutes";

    /** A group's key if it has no fold. The property of {@code COUNT(*)} is empty. */
    record Item(@Nullable Fold fold, Word property, Word label) {}

    /** Semicolons stand between them. */
    static List<Syntax> parse(Source source) {
        Cursor in = new Cursor(source);
        List<Syntax> queries = new ArrayList<>();
        while (!in.isOver()) {
            if (!in.take(";")) {
                queries.add(query(in));
            }
        }
        return queries;
    }

    private static Syntax query(Cursor in) {
        Word name = in.label();
        Word first = in.peek();
        in.expect("SELECT");
        List<Item> items = list(in, Syntax::item);
        Word into = in.take("INTO") ? in.name("a type") : null;
        if (!in.take("FROM")) {
            throw in.unexpected(into == null ? "a comma, AS, INTO or FROM" : "FROM");
        }
        Word type = in.name("a type");
        Word selector = in.take("WHERE") ? selector(in) : in.until(unused -> true);
        List<Word> keys = List.of();
        if (in.take("GROUP")) {
            in.expect("BY");
            keys = list(in, each -> each.name("a property"));
        }
        if (!in.take("EVERY")) {
            throw in.unexpected(
                    (!keys.isEmpty() ? "a comma" : selector.text().isEmpty() ? "WHERE, GROUP BY" : "GROUP BY")
                            + " or EVERY, as in EVERY 30s");
        }
        Duration epoch = epoch(in);
        if (!in.isOver() && !in.at(";")) {
            throw in.unexpected("a semicolon before the next query");
        }
        return new Syntax(
                name != null ? name : spelling(first, in.peek().offset()), items, into, type, selector, keys, epoch);
    }

    private static Word spelling(Word first, int end) {
        Cursor words = new Cursor(new Source("", first.source().text().substring(first.offset(), end)));
        return new Word(words.until(unused -> false).text().replaceAll("\\s+", " "), first.source(), first.offset());
    }

    private static Item item(Cursor in) {
        if (in.at("FROM") && !in.then(after -> after.at(",") || after.at("FROM") || after.at("AS"))) {
            throw in.unexpected("a property, or an aggregate such as COUNT(*)");
        }
        Word first = in.name("a property, or an aggregate such as COUNT(*)");
        if (!in.take("(")) {
            return new Item(null, first, in.take("AS") ? in.name("a name") : first);
        }
        List<String> folds = Stream.of(Fold.values()).map(Fold::name).toList();
        String written = first.text().toUpperCase(Locale.ROOT);
        if (!folds.contains(written)) {
            throw first.refusal(Code.UNKNOWN_NAME, "there is no such aggregate", Spelling.nearest(written, folds));
        }
        Fold fold = Fold.valueOf(written);
        boolean all = fold == Fold.COUNT && in.take("*");
        Word property = all ? new Word("", first.source(), first.offset()) : in.name("a property");
        in.expect(")");
        String label = fold + "(" + (all ? "*" : property.text()) + ")";
        return new Item(
                fold, property, in.take("AS") ? in.name("a name") : new Word(label, first.source(), first.offset()));
    }

    private static Word selector(Cursor in) {
        Word selector = in.until(next -> next.at(";")
                || (next.at("GROUP") && next.then(after -> after.at("BY")))
                || (next.at("EVERY") && next.then(Cursor::isNumber)));
        if (selector.text().isEmpty()) {
            throw in.unexpected("a condition");
        }
        return selector;
    }

    private static Duration epoch(Cursor in) {
        if (!in.isNumber()) {
            throw in.unexpected(EPOCHS);
        }
        Word written = in.until(next -> !next.isNumber()
                && !next.peek().text().matches("(?i)(ms|[smh])\\d.*|" + String.join("|", UNITS.keySet())));
        Matcher part = Pattern.compile("\\G\\s*(\\d+(?:\\.\\d+)?)\\s*([a-z]+)")
                .matcher(written.text().toLowerCase(Locale.ROOT));
        double millis = 0;
        int end = 0;
        for (; part.find(); end = part.end()) {
            millis += Double.parseDouble(part.group(1))
                    * UNITS.entrySet().stream()
                            .filter(unit -> part.group(2).matches(unit.getKey()))
                            .mapToDouble(unit -> (double) unit.getValue().toMillis())
                            .findAny()
                            .orElse(Double.NaN);
        }
        if (end < written.text().length()
                || !(millis >= Query.SHORTEST_EPOCH.toMillis() && millis <= Query.LONGEST_EPOCH.toMillis())) {
            throw written.refusal(Code.BAD_VALUE, "this is no length for an epoch", EPOCHS);
        }
        return Duration.ofMillis(Math.round(millis));
    }

    private static <T> List<T> list(Cursor in, Function<Cursor, T> read) {
        List<T> items = new ArrayList<>();
        do {
            items.add(read.apply(in));
        } while (in.take(","));
        return items;
    }
}
