package org.ontobus.subscription.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.conditions.TypedComparison;

/** Resolves a selector's names, takes out its options, and turns what is left into a condition. Used for one selector. */
public final class SqlPlanner {
    private static final String FORMAT = "ob_format";
    private static final String XPATH = "ob_xpath";
    private static final List<String> OUR_NAMES = List.of(
            FORMAT,
            XPATH,
            "ob_id",
            "ob_type",
            "ob_typeIri",
            "ob_types",
            "ob_sourceType",
            "ob_time",
            "ob_timeEnd",
            "ob_channel",
            "ob_publisher",
            "ob_ontology");

    private final TypeSystem ontology;
    private final EventType type;
    private final Resolution resolution;
    private final Function<String, Condition> xpath;
    private final List<Problem> warnings = new ArrayList<>();
    private @Nullable Format format;

    public SqlPlanner(TypeSystem ontology, EventType type, Resolution resolution, Function<String, Condition> xpath) {
        this.ontology = ontology;
        this.type = type;
        this.resolution = resolution;
        this.xpath = xpath;
    }

    public Condition plan(Sql selector) {
        if (selector instanceof Sql.Junction junction && junction.and()) {
            return Condition.all(junction.terms().stream().map(this::plan).toList());
        }
        String named = option(selector, FORMAT);
        if (named == null) {
            return condition(test(selector));
        }
        if (format != null && format != Format.named(named)) {
            throw new RefusedException(Code.BAD_FILTER, FORMAT + " is given twice, as " + format + " and as " + named);
        }
        format = Format.named(named);
        return Condition.ALWAYS;
    }

    public Format format() {
        return format == null ? Format.JSONLD : format;
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    private static @Nullable String option(Sql sql, String name) {
        if (!(sql instanceof Sql.Compare compare) || compare.operator() != Operator.EQUAL) {
            return null;
        }
        Sql wanted = new Sql.Name(name);
        Sql other = compare.left().equals(wanted)
                ? compare.right()
                : compare.right().equals(wanted) ? compare.left() : null;
        return other instanceof Sql.Literal literal && literal.value() instanceof String text ? text : null;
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
        if (text != null) {
            return new Sql.Compiled(xpath.apply(text));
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
        } else if (sql instanceof Sql.Like like) {
            return new Sql.Like(resolve(like.value()), like.pattern());
        }
        return sql;
    }

    /** A quoted dateTime is an instant where it is compared with a dateTime property. */
    private static Sql against(Sql property, Sql value) {
        if (property instanceof Sql.OfEvent field
                && field.time()
                && value instanceof Sql.Literal literal
                && literal.value() instanceof String text) {
            return new Sql.Literal(Objects.requireNonNullElse(text.contains("T") ? Times.parse(text) : null, text));
        }
        return value;
    }

    private Sql name(String name) {
        if (name.equals(FORMAT) || name.equals(XPATH)) {
            String where = name.equals(FORMAT) ? ", joined to the rest by AND" : "";
            throw new RefusedException(Code.BAD_FILTER, name + " is an option: write " + name + " = '...'" + where);
        }
        List<String> entries = resolution.decide(name, () -> meanings(name));
        if (entries.contains(Resolution.AS_WRITTEN)) {
            warnIfMistaken(name);
            return new Sql.OfMessage(name);
        }
        List<String> names = Resolution.iris(entries, Resolution.PROPERTY)
                .map(iri -> ontology.property(iri).name())
                .toList();
        return new Sql.OfEvent(new Step(names, Step.Role.EITHER, false), entries.contains(Resolution.TIME));
    }

    private List<String> meanings(String name) {
        List<Member> members = members(name);
        if (members.isEmpty() && name.startsWith("ob_") && !OUR_NAMES.contains(name)) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such option or property")
                    .withFound(name)
                    .withAllowed(Spelling.nearest(name, OUR_NAMES)));
        }
        return members.isEmpty() ? List.of(Resolution.AS_WRITTEN) : Resolution.entries(members);
    }

    /** A defined class has no events of its own, so it has the properties of those that can qualify for it. */
    private List<Member> members(String name) {
        List<Member> own = type.shape().named(name);
        if (!own.isEmpty() || !ontology.isDefined(type)) {
            return own;
        }
        return Stream.concat(
                        ontology.qualifying(type).stream().flatMap(each -> each.shape().named(name).stream()),
                        ontology.placeless().stream()
                                .filter(property -> property.names().anyMatch(name::equals))
                                .map(type.shape()::memberOrUndeclared))
                .toList();
    }

    private void warnIfMistaken(String name) {
        ontology.subtypes(type).stream()
                .flatMap(subtype -> subtype.shape().members().stream()
                        .filter(member ->
                                Spelling.isSlip(name, member.property().name()))
                        .map(member -> member.property().name() + " of " + subtype.name()))
                .findFirst()
                .map(meant -> Problem.of(
                        Code.UNKNOWN_NAME,
                        name + " is no property of " + type.name()
                                + ", so it is taken for one of the message; it is close to " + meant))
                .filter(warning -> !warnings.contains(warning))
                .ifPresent(warnings::add);
    }

    /** Where only "true" matters, unknown is as good as false, so AND and OR are the plain ones. */
    private static Condition condition(Sql sql) {
        if (sql instanceof Sql.Compiled compiled) {
            return compiled.condition();
        } else if (sql instanceof Sql.Junction junction) {
            List<Condition> terms =
                    junction.terms().stream().map(SqlPlanner::condition).toList();
            return junction.and() ? Condition.all(terms) : Condition.any(terms);
        } else if (sql instanceof Sql.Compare compare) {
            return compared(sql, compare.left(), List.of(compare.operator()), List.of(compare.right()));
        } else if (sql instanceof Sql.Between between) {
            return compared(
                    sql,
                    between.value(),
                    List.of(Operator.GREATER_OR_EQUAL, Operator.LESS_OR_EQUAL),
                    List.of(between.low(), between.high()));
        }
        return new SqlCondition(sql);
    }

    private static Condition compared(Sql whole, Sql value, List<Operator> operators, List<Sql> bounds) {
        List<Condition> tests = new ArrayList<>();
        for (int i = 0; i < bounds.size(); i++) {
            Object literal = bounds.get(i) instanceof Sql.Literal constant ? constant.value() : null;
            if (literal == null) {
                return new SqlCondition(whole);
            }
            TypedComparison test = new TypedComparison(operators.get(i), literal);
            tests.add(value instanceof Sql.OfMessage property ? new Condition.OfMessage(property.name(), test) : test);
        }
        if (value instanceof Sql.OfEvent property) {
            return new Condition.Some(property.step(), Condition.all(tests));
        }
        return value instanceof Sql.OfMessage ? Condition.all(tests) : new SqlCondition(whole);
    }
}
