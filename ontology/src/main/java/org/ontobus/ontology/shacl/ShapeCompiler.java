package org.ontobus.ontology.shacl;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.shacl.CompiledShape.Constraint;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.Property;

/** Compiles shapes into the plan, and hands Jena those that need more than a walk down the event's tree. */
final class ShapeCompiler {
    private final ShapeStatements shapes;
    private final Report report;
    private final JenaShapes jena;
    private final Map<Node, CompiledShape> compiled = new HashMap<>();
    private final Set<CompiledShape> unfinished = new HashSet<>();

    ShapeCompiler(ShapeStatements shapes, Report report) {
        this.shapes = shapes;
        this.report = report;
        this.jena = new JenaShapes(shapes);
    }

    CompiledShape compile(Node node) {
        CompiledShape known = compiled.get(node);
        if (known != null) {
            known.reentered |= unfinished.contains(known);
            return known;
        }
        Stated path = shapes.first(node, "sh:path").orElse(null);
        List<Stated> about = shapes.statements.about(node);
        boolean forJena = path != null
                && (!path.object().isURI()
                        || path.text().equals(Property.TYPE.iri())
                        || about.stream().anyMatch(this::needsJena));
        CompiledShape shape = new CompiledShape(
                node,
                path == null || forJena ? null : shapes.property(path),
                shapes.first(node, "sh:severity")
                        .map(each -> Violation.Severity.of(each.text()))
                        .orElse(Violation.Severity.VIOLATION),
                message(node));
        compiled.put(node, shape);
        if (shapes.statements.about(node, "sh:deactivated").stream()
                .anyMatch(each -> each.text().equals("true"))) {
            return shape;
        }
        unfinished.add(shape);
        if (path != null && forJena) {
            attempt(() -> shape.constraints.add(jena.whole(node, path)));
        } else {
            about.forEach(
                    statement -> attempt(() -> constraint(shape, statement).ifPresent(shape.constraints::add)));
            about.stream()
                    .filter(this::needsJena)
                    .findFirst()
                    .ifPresent(first -> attempt(() -> shape.constraints.add(jena.rest(node, first))));
        }
        unfinished.remove(shape);
        return shape;
    }

    private boolean needsJena(Stated statement) {
        return statement.predicate().equals("sh:sparql")
                || statement.predicate().equals("sh:qualifiedValueShape")
                || shapes.ownParameters.contains(statement.predicate());
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            e.problems().forEach(report::error);
        }
    }

    private @Nullable String message(Node shape) {
        return shapes.statements.about(shape, "sh:message").stream()
                .filter(each -> each.object().isLiteral())
                .min(Comparator.comparing(
                        each -> !each.object().getLiteralLanguage().matches("|en(-.*)?")))
                .map(Stated::text)
                .orElse(null);
    }

    private Optional<Constraint> constraint(CompiledShape shape, Stated statement) {
        String name = statement.predicate();
        ValueTests.Test test = ValueTests.of(statement, shapes);
        if (test != null) {
            return Optional.of(Constraints.each(shape, statement, test));
        }
        if (shape.path == null
                && Set.of("sh:minCount", "sh:maxCount", "sh:uniqueLang", "sh:lessThan", "sh:lessThanOrEquals")
                        .contains(name)) {
            throw new RefusedException(
                    statement.place(Problem.of(Code.BAD_SCHEMA, name + " needs a shape with an sh:path")));
        }
        return Optional.ofNullable(
                switch (name) {
                    case "sh:minCount" -> Constraints.atLeast(shape, shapes.count(statement));
                    case "sh:maxCount" -> Constraints.atMost(shape, shapes.count(statement));
                    case "sh:hasValue" -> Constraints.hasValue(shape, Term.of(statement.object()));
                    case "sh:uniqueLang" -> ShapeStatements.isOn(statement) ? Constraints.uniqueLanguages(shape) : null;
                    case "sh:closed" ->
                        ShapeStatements.isOn(statement)
                                ? Constraints.closed(shape, shapes.allowedIn(shape.node))
                                : null;
                    case "sh:equals" -> Constraints.equal(shape, shapes.property(statement));
                    case "sh:disjoint" -> Constraints.disjoint(shape, shapes.property(statement));
                    case "sh:lessThan" -> Constraints.less(shape, shapes.property(statement), false);
                    case "sh:lessThanOrEquals" -> Constraints.less(shape, shapes.property(statement), true);
                    case "sh:property" -> property(statement);
                    case "sh:node" -> Constraints.all(shape, "Node", List.of(part(statement)));
                    case "sh:and" -> Constraints.all(shape, "And", parts(statement));
                    case "sh:not" -> Constraints.some(shape, "Not", List.of(part(statement)), 0, 0);
                    case "sh:or" -> Constraints.some(shape, "Or", parts(statement), 1, Integer.MAX_VALUE);
                    case "sh:xone" -> Constraints.some(shape, "Xone", parts(statement), 1, 1);
                    default -> null;
                });
    }

    private Constraint property(Stated statement) {
        if (shapes.first(statement.object(), "sh:path").isEmpty()) {
            throw ShapeStatements.malformed(statement, "a shape with an sh:path");
        }
        CompiledShape inner = part(statement);
        return (focus, values, run) -> {
            for (int i = 0; i < values.size(); i++) {
                run.validate(inner, values.get(i));
            }
        };
    }

    private CompiledShape part(Stated statement) {
        if (statement.object().isLiteral()) {
            throw ShapeStatements.malformed(statement, "a shape");
        }
        if (statement.object().isURI()
                && shapes.statements.about(statement.object()).isEmpty()) {
            report.warn(statement.place(
                    Problem.of(Code.DANGLING_TERM, "no loaded file describes this shape, so everything conforms to it")
                            .withFound(statement.text())));
        }
        return compile(statement.object());
    }

    private List<CompiledShape> parts(Stated statement) {
        return shapes.items(statement).stream().map(this::part).toList();
    }
}
