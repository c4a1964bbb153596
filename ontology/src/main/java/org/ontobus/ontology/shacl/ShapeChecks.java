package org.ontobus.ontology.shacl;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.reasoning.Reasoner;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** The shapes on shared types, compiled. Safe for any thread. */
public final class ShapeChecks {
    private static final Set<String> TARGETS =
            Set.of("sh:targetClass", "sh:targetNode", "sh:targetSubjectsOf", "sh:targetObjectsOf");

    private final TypeSystem types;
    private final NodeClasses classes;

    /** By type, the shapes that target it or an ancestor. */
    private final Map<EventType, Set<CompiledShape>> byType = new HashMap<>();

    private final Map<Term, Set<CompiledShape>> byNode = new HashMap<>();
    private final Map<Property, Set<CompiledShape>> bySubjectOf = new HashMap<>();
    private final Map<Property, Set<CompiledShape>> byObjectOf = new HashMap<>();

    private ShapeChecks(TypeSystem types, Reasoner reasoner) {
        this.types = types;
        this.classes = new NodeClasses(types, reasoner);
    }

    public static ShapeChecks compile(TypeSystem types, Reasoner reasoner, Statements statements, Report report) {
        List<Stated> targets = statements.all().stream()
                .filter(each -> !statements.isTaken(each))
                .filter(each -> TARGETS.contains(each.predicate())
                        || (ShapeStatements.isParameter(each.predicate())
                                && types.typeWithIri(each.subject().toString()) != null))
                .toList();
        ShapeStatements shapes = new ShapeStatements(statements, types);
        targets.forEach(target -> shapes.use(statements.take(target).subject()));
        ShapeChecks checks = new ShapeChecks(types, reasoner);
        ShapeCompiler compiler = new ShapeCompiler(shapes, report);
        for (Stated target : targets) {
            if (TARGETS.contains(target.predicate())
                    && !target.predicate().equals("sh:targetNode")
                    && !target.object().isURI()) {
                ShapeStatements.malformed(target, "an IRI").problems().forEach(report::error);
            } else {
                try {
                    checks.addTarget(target, compiler.compile(target.subject()));
                } catch (StackOverflowError e) {
                    throw new RefusedException(target.place(Problem.of(
                            Code.TOO_DEEP, "the shape nests too deeply, or a path in it is a part of itself")));
                }
            }
        }
        shapes.used.stream()
                .filter(each -> each.predicate().equals("sh:class"))
                .forEach(each -> checks.classes.named(each.text()));
        checks.classes.targeted(checks.byType.keySet());
        for (Stated shape : statements.typings("sh:NodeShape")) {
            List<Stated> unused = statements.about(shape.subject()).stream()
                    .filter(each -> ShapeStatements.isParameter(each.predicate()) && !statements.isTaken(each))
                    .toList();
            if (!unused.isEmpty()
                    && statements.all().stream().noneMatch(each -> each.object().equals(shape.subject()))) {
                shapes.use(shape.subject());
                report.warn(shape.place(Problem.of(
                                Code.IRREGULAR_SCHEMA,
                                "the shape has no target and no other shape uses it, so it is not applied")
                        .withAllowed("sh:targetClass, sh:targetNode, sh:targetSubjectsOf, sh:targetObjectsOf")));
            }
        }
        return checks;
    }

    /** Reports what is wrong with the event, as its type's mode of validation has it. */
    public void check(Event event, Reading reading) {
        if (byType.isEmpty() && hasOnlyClassTargets()) {
            return;
        }
        EventNodes nodes = new EventNodes(event, reading::typesOf);
        List<Violation> violations = violations(nodes);
        if (!violations.isEmpty()) {
            reading.beginEvent(event.type());
            Set<Violation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            violations.forEach(each -> report(each, each.severity(), nodes, reading, seen));
        }
    }

    /** The validation results. */
    public List<Violation> violations(EventNodes nodes) {
        ValidationRun run = new ValidationRun(nodes, classes);
        Field root = nodes.event().root();
        try {
            if (!hasOnlyClassTargets()) {
                validateEveryTerm(run);
            } else {
                for (Field node : classes.anyWithin(root) ? nodes.all() : List.of(root)) {
                    ofClasses(node, run).forEach(shape -> run.validate(shape, node));
                }
            }
        } catch (StackOverflowError e) {
            throw new RefusedException(
                    Code.TOO_DEEP, "the event is too much for a recursive shape, or a value for an sh:pattern");
        }
        return run.violations();
    }

    private boolean hasOnlyClassTargets() {
        return byNode.isEmpty() && bySubjectOf.isEmpty() && byObjectOf.isEmpty();
    }

    private void addTarget(Stated target, CompiledShape shape) {
        switch (target.predicate()) {
            case "sh:targetNode" -> put(byNode, Term.of(target.object()), shape);
            case "sh:targetSubjectsOf" -> put(bySubjectOf, types.property(target.text()), shape);
            case "sh:targetObjectsOf" -> put(byObjectOf, types.property(target.text()), shape);
            default -> {
                String iri =
                        (target.predicate().equals("sh:targetClass") ? target.object() : target.subject()).getURI();
                classes.named(iri);
                types.subtypes(types.type(iri)).forEach(type -> put(byType, type, shape));
            }
        }
    }

    private static <K> void put(Map<K, Set<CompiledShape>> targets, K key, CompiledShape shape) {
        targets.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(shape);
    }

    private Set<CompiledShape> ofClasses(Field node, ValidationRun run) {
        Event event = run.nodes.event();
        if (run.nodes.isRoot(node)
                && event.types().size() == event.type().lineage().size()) {
            return byType.getOrDefault(event.type(), Set.of());
        }
        Set<CompiledShape> shapes = new LinkedHashSet<>();
        for (String iri : run.classes.direct(node)) {
            EventType type = types.typeWithIri(iri);

            if (type != null) {
                shapes.addAll(byType.getOrDefault(type, Set.of()));
            }
        }
        // A nested node is no event, though its class is below ob:BaseEvent as every class is.
        if (!run.nodes.isRoot(node)) {
            shapes.removeAll(byType.getOrDefault(types.baseEvent(), Set.of()));
        }
        return shapes;
    }

    private void validateEveryTerm(ValidationRun run) {
        Map<Term, Field> terms = new LinkedHashMap<>();
        Map<Term, Set<CompiledShape>> targeted = new HashMap<>();
        for (Field node : run.nodes.all()) {
            Term subject = Term.of(node, run.nodes);
            terms.put(subject, node);
            ofClasses(node, run).forEach(shape -> put(targeted, subject, shape));
            for (Field field : node.children()) {
                if (field.datatype().kind() != Datatype.Kind.NIL) {
                    Term object = Term.of(field, run.nodes);
                    terms.putIfAbsent(object, field);
                    bySubjectOf
                            .getOrDefault(field.property(), Set.of())
                            .forEach(shape -> put(targeted, subject, shape));
                    byObjectOf.getOrDefault(field.property(), Set.of()).forEach(shape -> put(targeted, object, shape));
                }
            }
        }
        terms.forEach((term, field) -> Stream.concat(
                        targeted.getOrDefault(term, Set.of()).stream(), byNode.getOrDefault(term, Set.of()).stream())
                .distinct()
                .forEach(shape -> run.validate(shape, field)));
    }

    /** That a node does not fit its shape tells a publisher little, so the causes are reported in its place. */
    private static void report(
            Violation violation, Violation.Severity severity, EventNodes nodes, Reading reading, Set<Violation> seen) {
        if (!seen.add(violation)) {
            return;
        } else if (!violation.causes().isEmpty()) {
            violation.causes().forEach(cause -> report(cause, severity, nodes, reading, seen));
            return;
        }
        Field field = violation.value() != null ? violation.value() : nodes.described(violation.focus());
        if (field.line() == Field.STAMPED && violation.problem().code() == Code.UNDECLARED) {
            return;
        }
        Problem problem = violation.problem().at(0, nodes.path(field));
        int line = field.line() > 0 ? field.line() : nodes.event().root().line();
        if (severity == Violation.Severity.INFO) {
            reading.note(problem, line);
        } else if (severity == Violation.Severity.WARNING
                || problem.code() == Code.UNDECLARED
                || problem.code() == Code.DATE_TIME_FOR_DATE) {
            reading.irregular(problem, line);
        } else {
            reading.violation(problem, line);
        }
    }
}
