package org.ontobus.ontology.shacl;

import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.shacl.Shapes;
import org.apache.jena.shacl.engine.ValidationContext;
import org.apache.jena.shacl.engine.constraint.ClosedConstraint;
import org.apache.jena.shacl.parser.ConstraintVisitor;
import org.apache.jena.shacl.parser.Shape;
import org.apache.jena.shacl.validation.VLib;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.sparql.graph.NodeConst;
import org.apache.jena.sparql.path.Path;

/** Puts right where Jena's parsed shapes depart from SHACL, or from what the plan sees. */
final class Corrections {
    private Corrections() {}

    static void applyTo(Shapes parsed) {
        parsed.getShapeMap().values().forEach(Corrections::correct);
    }

    private static void correct(Shape shape) {
        Graph graph = shape.getShapeGraph();
        if (shape.getConstraints().removeIf(ClosedConstraint.class::isInstance)
                && graph.contains(shape.getShapeNode(), SHACL.closed, NodeConst.nodeTrue)) {
            shape.getConstraints().add(new Closed(graph, shape.getShapeNode()));
        }
        if (shape.isPropertyShape() && !shape.getPropertyShapes().isEmpty()) {
            shape.getConstraints().add(new Nested(List.copyOf(shape.getPropertyShapes())));
            shape.getPropertyShapes().clear();
        }
    }

    /** Jena's would close a property shape's focus in place of its values, and take an inferred class for a stated one. */
    private static final class Closed extends ClosedConstraint {
        Closed(Graph shapes, Node shape) {
            super(shapes, shape, true);
        }

        @Override
        public void validateNodeShape(ValidationContext context, Graph data, Shape shape, Node focus) {
            super.validateNodeShape(context, DataGraph.statedIn(data), shape, focus);
        }

        @Override
        public void validatePropertyShape(
                ValidationContext context, Graph data, Shape shape, Node focus, Path path, Set<Node> values) {
            values.forEach(value -> validateNodeShape(context, data, shape, value));
        }
    }

    /** A property shape's own {@code sh:property}. Jena applies that to the focus, unless a node shape has led to it. */
    private record Nested(List<Shape> inner) implements org.apache.jena.shacl.parser.Constraint {
        @Override
        public void validateNodeShape(ValidationContext context, Graph data, Shape shape, Node focus) {
            inner.forEach(each -> VLib.validateShape(context, data, each, focus));
        }

        @Override
        public void validatePropertyShape(
                ValidationContext context, Graph data, Shape shape, Node focus, Path path, Set<Node> values) {
            values.forEach(value -> validateNodeShape(context, data, shape, value));
        }

        @Override
        public Node getComponent() {
            return SHACL.PropertyConstraintComponent;
        }

        @Override
        public void visit(ConstraintVisitor visitor) {
            // Only Jena's writers visit.
        }
    }
}
