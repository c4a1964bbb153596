package org.ontobus.subscription.sql;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Step;

/** Resolves a selector's names, takes out its options, and turns what is left into a condition. Used for one selector. */
public final class SqlPlanner {

    public static final String XPATH = "ob_xpath";
    public static final String SPARQL = "ob_sparql";
    public static final List<String> OPTIONS =
            Stream.concat(GivenOptions.NAMES.stream(), Stream.of(XPATH, SPARQL)).toList();

    private final PropertyNames names;
    private final Resolution resolution;
    private final Function<String, Condition> xpath;
    private final Function<String, Condition> sparql;
    private final List<Problem> warnings = new ArrayList<>();
    private final GivenOptions options = new GivenOptions();

    public SqlPlanner(
            PropertyNames names,
            Resolution resolution,
            Function<String, Condition> xpath,
            Function<String, Condition> sparql) {
        this.sparql = sparql;
        this.names = names;
        this.resolution = resolution;
        this.xpath = xpath;
    }

    public Condition plan(Sql selector) {
        if (selector instanceof Sql.Junction junction && junction.and()) {
            List<Condition> terms = new ArrayList<>();
            junction.terms().forEach(term -> terms.add(plan(term)));
            return Condition.all(terms);
        }
        return options.take(selector) ? Condition.ALWAYS : TwoValued.is(true, test(selector));
    }

    public GivenOptions options() {
        return options;
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    /** The text that this term gives an option, or null if it is no such term. */
    public static @Nullable String option(Sql sql, String name) {
        return GivenOptions.valueOf(sql, name) instanceof String text ? text : null;
    }

    private Sql test(Sql sql) {
        if (sql instanceof Sql.Arithmetic
                || (sql instanceof Sql.Literal literal && !(literal.value() instanceof Boolean))) {
            throw new RefusedException(Code.BAD_FILTER, "the selector has a value where a condition must stand");
        }
        return resolve(sql);
    }

    private Sql resolve(Sql sql) {
        String text = sql instanceof Sql.XPath term ? term.text() : option(sql, XPATH);
        String ask = option(sql, SPARQL);
        if (text != null || ask != null) {
            return new Sql.Compiled(text != null ? xpath.apply(text) : sparql.apply(ask));
        } else if (sql instanceof Sql.Name name) {
            return name(name.name());
        } else if (sql instanceof Sql.Junction junction) {
            return new Sql.Junction(
                    junction.and(), junction.terms().stream().map(this::test).toList());
        } else if (sql instanceof Sql.Not not) {
            return new Sql.Not(test(not.term()));
        } else if (sql instanceof Sql.Compare compare) {
            Sql left = resolve(compare.left());
            Sql right = resolve(compare.right());
            if (!compare.operator().isOrder()) {
                checkQuotes(left, right);
                checkQuotes(right, left);
            }
            return left instanceof Sql.Literal
                    ? new Sql.Compare(right, compare.operator().mirrored(), against(right, left))
                    : new Sql.Compare(left, compare.operator(), against(left, right));
        } else if (sql instanceof Sql.Between between) {
            Sql value = resolve(between.value());
            return new Sql.Between(
                    value, against(value, resolve(between.low())), against(value, resolve(between.high())));
        } else if (sql instanceof Sql.Arithmetic sum) {
            return new Sql.Arithmetic(resolve(sum.left()), sum.operator(), resolve(sum.right()));
        } else if (sql instanceof Sql.IsNull test) {
            return new Sql.IsNull(resolve(test.value()));
        } else if (sql instanceof Sql.In in) {
            Sql value = resolve(in.value());
            return new Sql.In(
                    value,
                    in.choices().stream().map(choice -> against(value, choice)).toList());
        } else if (sql instanceof Sql.Like like) {
            return new Sql.Like(resolve(like.value()), like.pattern());
        }
        return sql;
    }

    /** In {@code state = open} and {@code state = "open"}, the word is a name, which is seldom what was meant. */
    private void checkQuotes(Sql property, Sql word) {
        if (property instanceof Sql.Values known
                && !isUnknown(known)
                && word instanceof Sql.Values other
                && isUnknown(other)) {
            warn(Problem.of(
                            Code.DOUBTFUL_FILTER,
                            known.name()
                                    + " is compared with a property of the message, since only single quotes make text")
                    .withFound(other.name())
                    .withAllowed(Escapes.singleQuoted(other.name())));
        }
    }

    private static boolean isUnknown(Sql.Values values) {
        return values.path().get(0).role() == Step.Role.MESSAGE
                && !values.name().startsWith("JMS")
                && !PropertyNames.STAMPS.contains(values.name());
    }

    private void warn(@Nullable Problem warning) {
        if (warning != null && !warnings.contains(warning)) {
            warnings.add(warning);
        }
    }

    private static Sql against(Sql property, Sql value) {
        return value instanceof Sql.Literal literal && literal.value() instanceof String text
                ? new Sql.Literal(against(property, text))
                : value;
    }

    /** A quoted date or dateTime is an instant where it is compared with such a property. */
    private static Object against(Sql property, Object constant) {
        Instant instant = property instanceof Sql.Values values && values.time() && constant instanceof String text
                ? Times.parse(text)
                : null;
        return instant != null ? instant : constant;
    }

    private Sql name(String name) {
        if (OPTIONS.contains(name)) {
            String where = GivenOptions.NAMES.contains(name) ? ", joined to the rest by AND" : "";
            throw new RefusedException(
                    Code.BAD_FILTER,
                    name + " is an option: write " + name + " = " + GivenOptions.example(name) + where);
        }
        PropertyNames.Meaning meaning = names.meaning(name, resolution);
        warn(meaning.warning());
        return meaning.values();
    }
}
