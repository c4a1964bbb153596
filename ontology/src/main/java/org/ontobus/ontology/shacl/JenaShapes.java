package org.ontobus.ontology.shacl;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.shacl.Shapes;
import org.apache.jena.shacl.engine.ValidationContext;
import org.apache.jena.shacl.engine.constraint.ConstraintComponentSPARQL;
import org.apache.jena.shacl.engine.constraint.SparqlConstraint;
import org.apache.jena.shacl.parser.Shape;
import org.apache.jena.shacl.validation.ReportEntry;
import org.apache.jena.shacl.validation.VLib;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.shacl.CompiledShape.Constraint;
import org.ontobus.ontology.sparql.QueryText;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.work.CutOff;

/** Has Jena parse a shape once, and run it on the events that meet it. */
final class JenaShapes {
    private static final Pattern STEM = Pattern.compile("<[^>]*[#/:]([^>]*)>");

    private final ShapeStatements shapes;
    private @Nullable Graph graph;

    private interface Work {
        void run(ValidationContext context, Graph data, Node focus);
    }

    JenaShapes(ShapeStatements shapes) {
        this.shapes = shapes;
    }

    /** All of a property shape. */
    Constraint whole(Node node, Stated place) {
        Shapes parsed = parse(node, place);
        Shape shape = parsed.getShape(node);
        return constraint(parsed, place, (context, data, focus) -> VLib.validateShape(context, data, shape, focus));
    }

    /** The SPARQL constraints of a node shape, whose others are in the plan. */
    Constraint rest(Node node, Stated place) {
        Shapes parsed = parse(node, place);
        Shape shape = parsed.getShape(node);
        var queries = shape.getConstraints().stream()
                .filter(each -> each instanceof SparqlConstraint || each instanceof ConstraintComponentSPARQL)
                .toList();
        return constraint(
                parsed,
                place,
                (context, data, focus) -> queries.forEach(each -> each.validateNodeShape(context, data, shape, focus)));
    }

    private static Constraint constraint(Shapes parsed, Stated place, Work work) {
        return (focus, values, run) -> {
            DataGraph data = run.graph();
            ValidationContext context = ValidationContext.create(parsed, data.paid);
            try {
                work.run(context, data.paid, run.nodes.term(focus));
                data.budget.check();
            } catch (CutOff e) {
                throw new RefusedException(Code.TOO_LARGE, "the shape at " + place.where() + " is " + e.getMessage());
            } catch (org.apache.jena.shared.JenaException e) {
                throw new RefusedException(
                        Code.CONSTRAINT,
                        "the shape at " + place.where() + " cannot be run on this event: " + e.getMessage());
            }
            if (context.hasViolation()) {
                context.generateReport().getEntries().forEach(entry -> run.add(violation(entry, data, run)));
            }
        };
    }

    private static Violation violation(ReportEntry entry, DataGraph data, ValidationRun run) {
        String component =
                Names.localName(entry.sourceConstraintComponent().toString()).replace("ConstraintComponent", "");
        Code code = switch (component) {
            case "MinCount", "QualifiedMinCount", "HasValue" -> Code.MISSING;
            case "MaxCount", "QualifiedMaxCount", "UniqueLang" -> Code.TOO_MANY;
            case "Closed" -> Code.UNDECLARED;
            case "Class",
                    "Datatype",
                    "NodeKind",
                    "In",
                    "Pattern",
                    "LanguageIn",
                    "MinLength",
                    "MaxLength",
                    "MinInclusive",
                    "MinExclusive",
                    "MaxInclusive",
                    "MaxExclusive" -> Code.BAD_VALUE;
            default -> Code.CONSTRAINT;
        };
        String path = entry.resultPath() == null
                ? ""
                : STEM.matcher(entry.resultPath().toString()).replaceAll("$1");
        Field value = entry.value() == null ? null : data.field(entry.value());
        String message = entry.messages().stream()
                .findFirst()
                .map(Node::getLiteralLexicalForm)
                .orElse("the constraint is not met");
        Problem problem = Problem.of(code, value == null && !path.isEmpty() ? path + ": " + message : message);
        return new Violation(
                entry.source(),
                component,
                Violation.Severity.of(entry.severity().level().toString()),
                data.field(entry.focusNode()),
                path,
                value,
                Constraints.found(problem, value, run),
                List.of());
    }

    /** Jena parses what has a target, so the shape is given one for the while, as are the siblings that it may ask about. */
    private Shapes parse(Node node, Stated place) {
        Graph all = graph();
        List<Node> wanted = new ArrayList<>(List.of(node));
        if (all.contains(Node.ANY, SHACL.qualifiedValueShapesDisjoint, Node.ANY)) {
            all.find(Node.ANY, SHACL.qualifiedValueShape, Node.ANY).forEach(sibling -> wanted.add(sibling.getObject()));
        }
        wanted.forEach(shape -> all.add(shape, SHACL.targetNode, shape));
        try {
            Shapes parsed = Shapes.parse(all);
            Corrections.applyTo(parsed);
            return parsed;
        } catch (RuntimeException e) {
            throw new RefusedException(
                    place.place(Problem.of(Code.BAD_SCHEMA, "the shape is ill-formed: " + e.getMessage())));
        } finally {
            wanted.forEach(shape -> all.delete(shape, SHACL.targetNode, shape));
        }
    }

    /** The shapes in use, with each property under the name that events have it by. */
    private Graph graph() {
        if (graph != null) {
            return graph;
        }
        Graph all = GraphMemFactory.createDefaultGraphSameTerm();
        for (Stated statement : shapes.used) {
            Node object = statement.object();
            switch (statement.predicate()) {
                case "sh:select", "sh:ask" -> checkQuery(statement);
                case "sh:parameter" -> all.add(statement.subject(), RDF.Nodes.type, SHACL.ConstraintComponent);
                case "sh:closed" ->
                    all.add(
                            statement.subject(),
                            SHACL.ignoredProperties,
                            list(shapes.allowedIn(statement.subject()), all));
                default -> {}
            }
            if (!statement.predicate().equals("sh:ignoredProperties")) {
                all.add(
                        statement.subject(),
                        NodeFactory.createURI(Statements.fullName(statement.predicate())),
                        object.isURI()
                                ? NodeFactory.createURI(
                                        shapes.types.property(object.getURI()).iri())
                                : object);
            }
        }
        graph = all;
        return all;
    }

    private static Node list(Set<Property> properties, Graph graph) {
        Node list = RDF.Nodes.nil;
        for (Property property : properties) {
            Node cell = NodeFactory.createBlankNode();
            graph.add(cell, RDF.Nodes.first, NodeFactory.createURI(property.iri()));
            graph.add(cell, RDF.Nodes.rest, list);
            list = cell;
        }
        return list;
    }

    /** A query sees the event and nothing else: it calls no service, and loads no class. */
    private void checkQuery(Stated statement) {
        Query query = new Query();
        for (Stated prefix : shapes.statements.with("sh:prefix")) {
            shapes.first(prefix.subject(), "sh:namespace").ifPresent(stem -> {
                if (stem.text().startsWith("java:")) {
                    throw notFetched(stem);
                }
                query.setPrefix(prefix.text(), stem.text());
            });
        }
        try {
            QueryText.checkWords(statement.text());
            QueryFactory.parse(query, statement.text(), null, org.apache.jena.query.Syntax.syntaxARQ);
        } catch (RefusedException e) {
            throw new RefusedException(statement.place(
                    Problem.of(Code.BAD_SCHEMA, e.problems().get(0).message())));
        } catch (RuntimeException e) {
            throw new RefusedException(statement.place(Problem.of(
                    Code.BAD_SCHEMA,
                    "the query is wrong: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""))));
        }
        Walker.walk(
                Algebra.compile(query),
                new OpVisitorBase() {
                    @Override
                    public void visit(OpService service) {
                        throw notFetched(statement);
                    }
                },
                new ExprVisitorBase());
        if (query.toString().contains("<java:")) {
            throw notFetched(statement);
        }
    }

    private static RefusedException notFetched(Stated statement) {
        return new RefusedException(statement.place(
                Problem.of(Code.NOT_FETCHED, "a shape's query may use neither SERVICE nor java: functions")));
    }
}
