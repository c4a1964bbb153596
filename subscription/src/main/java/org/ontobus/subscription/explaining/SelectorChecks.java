package org.ontobus.subscription.explaining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.sql.GivenOptions;
import org.ontobus.subscription.sql.PropertyNames;
import org.ontobus.subscription.sql.Sql;
import org.ontobus.subscription.sql.SqlPlanner;
import org.ontobus.subscription.sql.SqlWording;

/** Takes a selector apart. Each part is compiled as a selector of its own, with the meanings that the whole gave its names. */
final class SelectorChecks {
    private final Ontology ontology;
    private final Filter filter;
    private final Filters filters;
    private final PropertyNames names;
    private final Map<String, Optional<Condition>> compiled = new HashMap<>();
    private final Map<String, XPathEvaluator> xpaths = new HashMap<>();

    SelectorChecks(Ontology ontology, Filter filter) {
        this.ontology = ontology;
        this.filter = filter;
        // The whole has passed the limits, and a part that is written out again may be longer or deeper than it was.
        this.filters = new Filters(ontology, Limits.WIDEST);
        this.names = new PropertyNames(ontology.typeSystem(), filter.type());
    }

    /** The terms that must all hold. An option is no condition. */
    static List<Sql> terms(Sql sql) {
        return GivenOptions.terms(sql)
                .filter(term -> !GivenOptions.isOption(term))
                .toList();
    }

    Check explain(Sql sql, Scene scene) {
        String text = SqlWording.of(sql);
        Condition condition = compile(text).orElseThrow();
        Check tried = scene.check(text, condition, scene.root);
        List<String> met = new ArrayList<>(tried.met());
        String xpath = sql instanceof Sql.XPath term ? term.text() : SqlPlanner.option(sql, SqlPlanner.XPATH);
        if (xpath != null) {
            XPathEvaluator evaluator =
                    xpaths.computeIfAbsent(xpath, unused -> new XPathEvaluator(ontology.typeSystem(), filter, xpath));
            return new XPathChecks(evaluator, scene).explain(tried);
        }
        List<Check> parts = List.of();
        String ask = SqlPlanner.option(sql, SqlPlanner.SPARQL);
        if (ask != null) {
            parts = new QueryChecks(ontology.typeSystem(), ask).explain(scene, this::compile);
        } else if (sql instanceof Sql.Junction junction) {
            parts = scene.each(junction.terms(), term -> explain(term, scene), met);
        } else if (sql instanceof Sql.Not not && !SqlWording.hasOwnNegation(not.term())) {
            parts = scene.each(List.of(not.term()), term -> explain(term, scene), met);
        } else {
            List<Field> witnesses = Findings.of(condition, scene.root, scene).witnesses();
            namesIn(sql).distinct().forEach(name -> met.addAll(values(name, witnesses, scene)));
            met.addAll(order(sql, condition));
        }
        boolean unknown = tried.outcome() == Check.Outcome.FALSE
                && compile(SqlWording.of(new Sql.Not(sql)))
                        .filter(negation ->
                                scene.check(text, negation, scene.root).outcome() == Check.Outcome.FALSE)
                        .isPresent();
        return new Check(text, unknown ? Check.Outcome.UNKNOWN : tried.outcome(), met, parts);
    }

    private Optional<Condition> compile(String selector) {
        return compiled.computeIfAbsent(selector, unused -> {
            try {
                return Optional.of(filters.selector(filter.type(), "", selector, filter.resolution())
                        .condition());
            } catch (RefusedException e) {
                return Optional.empty();
            }
        });
    }

    private List<String> values(String name, List<Field> witnesses, Scene scene) {
        List<Step> path = names.path(name, new Resolution(filter.resolution()));
        if (path.get(0).role() == Step.Role.MESSAGE) {
            Object value = scene.candidate.property(name);
            return List.of(
                    value == null
                            ? filter.type().name() + " has no property " + name + ", and neither has the message"
                            : "the message's " + name + " is "
                                    + (value instanceof String text ? Scene.quoted(text) : value));
        }
        List<Field> fields = scene.look(() -> Step.follow(path, scene.root.field(), scene.candidate));
        return fields == null
                ? List.of()
                : scene.values(name, fields.stream().map(scene::locate).toList(), witnesses);
    }

    /** What a comparison by size has come to on an enumeration. */
    private static List<String> order(Sql sql, Condition condition) {
        Condition test = condition;
        while (test instanceof Condition.Some some) {
            test = some.where();
        }
        List<Condition> choices = test instanceof Condition.Any any ? any.parts() : List.of(test);
        List<String> values = choices.stream()
                .flatMap(choice -> choice instanceof Comparison equal && equal.operator() == Operator.EQUAL
                        ? Stream.of(SqlWording.constant(equal.literal()))
                        : Stream.empty())
                .toList();
        boolean bySize = sql instanceof Sql.Between
                || (sql instanceof Sql.Compare compare
                        && compare.operator() != Operator.EQUAL
                        && compare.operator() != Operator.NOT_EQUAL);
        return bySize && !values.isEmpty() && values.size() == choices.size()
                ? List.of("by the enumeration's order, it takes " + String.join(", ", values))
                : List.of();
    }

    private static Stream<String> namesIn(Sql sql) {
        if (sql instanceof Sql.Name name) {
            return SqlPlanner.OPTIONS.contains(name.name()) ? Stream.empty() : Stream.of(name.name());
        }
        return operands(sql).stream().flatMap(SelectorChecks::namesIn);
    }

    private static List<Sql> operands(Sql sql) {
        if (sql instanceof Sql.Compare compare) {
            return List.of(compare.left(), compare.right());
        } else if (sql instanceof Sql.Arithmetic sum) {
            return List.of(sum.left(), sum.right());
        } else if (sql instanceof Sql.Between between) {
            return List.of(between.value(), between.low(), between.high());
        } else if (sql instanceof Sql.Junction junction) {
            return junction.terms();
        } else if (sql instanceof Sql.Not not) {
            return List.of(not.term());
        } else if (sql instanceof Sql.In in) {
            return List.of(in.value());
        } else if (sql instanceof Sql.Like like) {
            return List.of(like.value());
        }
        return sql instanceof Sql.IsNull test ? List.of(test.value()) : List.of();
    }
}
