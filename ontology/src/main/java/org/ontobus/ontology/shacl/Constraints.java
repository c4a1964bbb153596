package org.ontobus.ontology.shacl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.shacl.CompiledShape.Constraint;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.Property;

/** SHACL's core constraint components, on an event's own tree. */
final class Constraints {
    private Constraints() {}

    static Constraint each(CompiledShape shape, Stated statement, ValueTests.Test test) {
        String component = Character.toUpperCase(statement.predicate().charAt(3))
                + statement.predicate().substring(4);
        boolean ofDatatype = component.equals("Datatype");
        boolean wantsDate = ofDatatype && statement.text().equals(Datatype.DATE.iri());
        return (focus, values, run) -> {
            for (int i = 0; i < values.size(); i++) {
                Field value = values.get(i);
                if (test.passes().test(value, run)) {
                    continue;
                }
                Problem problem = Problem.of(Code.BAD_VALUE, "the value is not allowed");
                if (wantsDate && value.datatype().equals(Datatype.DATE_TIME)) {
                    problem = Problem.of(Code.DATE_TIME_FOR_DATE, "a dateTime stands where the shape has a date");
                } else if (ofDatatype
                        && EventNodes.isLiteral(value)
                        && !value.datatype().isPlain()) {
                    problem = Problem.of(
                            Code.BAD_VALUE,
                            "the value, of " + ValueTests.name(value.datatype().iri()) + ", is not allowed");
                }
                report(shape, component, focus, value, problem.withAllowed(test.allowed()), run);
            }
        };
    }

    static Constraint atLeast(CompiledShape shape, long least) {
        return (focus, values, run) -> {
            if (values.size() < least) {
                String message = least == 1 ? " is required" : " needs " + least + " values, but has " + values.size();
                report(shape, "MinCount", focus, null, Problem.of(Code.MISSING, shape.subject() + message), run);
            }
        };
    }

    static Constraint atMost(CompiledShape shape, long most) {
        return (focus, values, run) -> {
            if (values.size() > most) {
                String message =
                        " may have " + most + (most == 1 ? " value" : " values") + ", but has " + values.size();
                report(shape, "MaxCount", focus, null, Problem.of(Code.TOO_MANY, shape.subject() + message), run);
            }
        };
    }

    static Constraint hasValue(CompiledShape shape, Term wanted) {
        return (focus, values, run) -> {
            if (!terms(values, run).contains(wanted)) {
                report(
                        shape,
                        "HasValue",
                        focus,
                        null,
                        Problem.of(Code.MISSING, shape.subject() + " must have the value " + wanted.shown()),
                        run);
            }
        };
    }

    static Constraint uniqueLanguages(CompiledShape shape) {
        return (focus, values, run) -> {
            if (values.size() < 2) {
                return;
            }
            Map<String, Integer> counts = new HashMap<>();
            for (Field value : values) {
                String language = value.datatype().language().toLowerCase(Locale.ROOT);
                if (!language.isEmpty() && counts.merge(language, 1, Integer::sum) == 2) {
                    report(
                            shape,
                            "UniqueLang",
                            focus,
                            null,
                            Problem.of(Code.TOO_MANY, shape.subject() + " has several values in one language")
                                    .withFound(language),
                            run);
                }
            }
        };
    }

    static Constraint closed(CompiledShape shape, Set<Property> allowed) {
        List<String> names = allowed.stream()
                .filter(each -> !each.iri().equals(Provenance.DERIVED_FROM))
                .map(Property::name)
                .toList();
        Problem typed =
                Problem.of(Code.UNDECLARED, "the shape is closed, and its sh:ignoredProperties leave out rdf:type");
        return (focus, values, run) -> {
            for (Field value : values) {
                Field node = run.nodes.described(value);
                if (run.nodes.isRoot(node) && !allowed.contains(Property.TYPE)) {
                    Field type = Field.value(
                            Property.TYPE,
                            Field.Role.ELEMENT,
                            Datatype.LINK,
                            run.nodes.event().type().iri(),
                            0);
                    run.add(shape.violation("Closed", focus, type, typed, List.of()));
                }
                Set<Property> seen = new HashSet<>();
                for (Field field : node.children()) {
                    Property property = field.property();
                    if (!allowed.contains(property) && seen.add(property)) {
                        Problem problem = property.equals(Property.TYPE)
                                ? typed
                                : Problem.of(Code.UNDECLARED, "the shape is closed, and does not have this property")
                                        .withFound(property.name())
                                        .withAllowed(Spelling.nearest(property.name(), names));
                        run.values(node, property)
                                .forEach(each -> run.add(shape.violation("Closed", focus, each, problem, List.of())));
                    }
                }
            }
        };
    }

    static Constraint equal(CompiledShape shape, Property other) {
        Problem problem =
                Problem.of(Code.CONSTRAINT, shape.subject() + " and " + other.name() + " must have the same values");
        return (focus, values, run) -> {
            List<Field> others = run.values(focus, other);
            Set<Term> both = terms(values, run);
            both.retainAll(terms(others, run));
            Stream.concat(values.stream(), others.stream())
                    .filter(value -> !both.contains(Term.of(value, run.nodes)))
                    .forEach(value -> report(shape, "Equals", focus, value, problem, run));
        };
    }

    static Constraint disjoint(CompiledShape shape, Property other) {
        Problem problem = Problem.of(Code.CONSTRAINT, shape.subject() + " and " + other.name() + " may share no value");
        return (focus, values, run) -> {
            Set<Term> others = terms(run.values(focus, other), run);
            values.stream()
                    .filter(value -> others.contains(Term.of(value, run.nodes)))
                    .forEach(value -> report(shape, "Disjoint", focus, value, problem, run));
        };
    }

    static Constraint less(CompiledShape shape, Property other, boolean orEqual) {
        Problem problem = Problem.of(
                Code.CONSTRAINT, shape.subject() + (orEqual ? " must be at most " : " must be below ") + other.name());
        return (focus, values, run) -> {
            List<Field> limits = run.values(focus, other);
            run.spend((long) limits.size() * values.size());
            for (Field value : values) {
                for (Field limit : limits) {
                    if (ValueTests.compare(value, limit, run.nodes) > (orEqual ? 0 : -1)) {
                        report(shape, orEqual ? "LessThanOrEquals" : "LessThan", focus, value, problem, run);
                    }
                }
            }
        };
    }

    /** Each value conforms to all the parts. */
    static Constraint all(CompiledShape shape, String component, List<CompiledShape> parts) {
        Problem problem = Problem.of(Code.CONSTRAINT, "the value does not fit its shape");
        return (focus, values, run) -> {
            for (int i = 0; i < values.size(); i++) {
                List<Violation> causes = new ArrayList<>(0);
                for (CompiledShape part : parts) {
                    causes.addAll(run.trial(part, values.get(i)));
                }
                if (!causes.isEmpty()) {
                    run.add(shape.violation(
                            component,
                            focus,
                            values.get(i),
                            found(problem, values.get(i), run),
                            shape.message == null ? causes : List.of()));
                }
            }
        };
    }

    /** Each value conforms to so many of the parts. */
    static Constraint some(CompiledShape shape, String component, List<CompiledShape> parts, int least, int most) {
        return (focus, values, run) -> {
            for (Field value : values) {
                int met = 0;
                List<Problem> reasons = new ArrayList<>(0);
                for (int i = 0; i < parts.size() && !(met >= least && most >= parts.size()); i++) {
                    List<Violation> results = run.trial(parts.get(i), value);
                    if (results.isEmpty()) {
                        met++;
                    } else {
                        reasons.add(results.get(0).problem());
                    }
                }
                if (met < least) {
                    String choices = reasons.stream()
                            .map(reason -> reason.allowed() != null ? reason.allowed() : "(" + reason.message() + ")")
                            .collect(Collectors.joining(" or "));
                    report(
                            shape,
                            component,
                            focus,
                            value,
                            Problem.of(Code.CONSTRAINT, "the value fits none of the alternatives")
                                    .withAllowed(choices),
                            run);
                } else if (met > most) {
                    String message = most == 0
                            ? "the value fits a shape that it must not"
                            : "the value fits " + met + " alternatives, and may fit only one";
                    report(shape, component, focus, value, Problem.of(Code.CONSTRAINT, message), run);
                }
            }
        };
    }

    private static Set<Term> terms(List<Field> values, ValidationRun run) {
        return values.stream().map(value -> Term.of(value, run.nodes)).collect(Collectors.toCollection(HashSet::new));
    }

    private static void report(
            CompiledShape shape,
            String component,
            Field focus,
            @Nullable Field value,
            Problem problem,
            ValidationRun run) {
        run.add(shape.violation(component, focus, value, found(problem, value, run), List.of()));
    }

    static Problem found(Problem problem, @Nullable Field value, ValidationRun run) {
        return value == null || run.nodes.isBlank(value) || run.nodes.isRoot(value)
                ? problem
                : problem.withFound(Term.of(value, run.nodes).shown());
    }
}
