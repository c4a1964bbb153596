package org.ontobus.subscription.sparql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.E_Exists;
import org.apache.jena.sparql.expr.E_LogicalAnd;
import org.apache.jena.sparql.expr.E_LogicalOr;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.path.P_Link;
import org.apache.jena.sparql.path.P_Seq;
import org.apache.jena.sparql.path.Path;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Step;

/**
 * Finds a condition on an event's tree that holds wherever a pattern has a solution in its graph.
 *
 * <p>A link can lead to a node anywhere in the tree, so only the triples of {@code ?this} are looked for at the top, and
 * all others at any depth.
 */
final class Screens {
    private static final Var THIS = Var.alloc("this");

    private final TypeSystem ontology;
    private final Set<Property> defaulted;

    /** A field that must be there, with the tests that it must meet. */
    private record Wanted(Step step, List<Condition> tests) {}

    /** What every solution of a pattern needs. */
    private static final class Needs {
        final List<Wanted> fields = new ArrayList<>();
        final Map<Var, Wanted> byVariable = new HashMap<>();
        final List<Condition> others = new ArrayList<>();
    }

    Screens(TypeSystem ontology, Set<Property> defaulted) {
        this.ontology = ontology;
        this.defaulted = defaulted;
    }

    Condition of(Op pattern) {
        Needs needs = needs(pattern);
        return Condition.all(Stream.concat(
                        needs.fields.stream()
                                .<Condition>map(field -> new Condition.Some(field.step, Condition.all(field.tests))),
                        needs.others.stream())
                .distinct()
                .toList());
    }

    private Needs needs(Op op) {
        Needs needs = new Needs();
        if (op instanceof OpBGP pattern) {
            pattern.getPattern()
                    .forEach(triple -> triple(triple.getSubject(), triple.getPredicate(), triple.getObject(), needs));
        } else if (op instanceof OpPath pattern) {
            TriplePath triple = pattern.getTriplePath();
            path(triple.getSubject(), triple.getPath(), triple.getObject(), needs);
        } else if (op instanceof OpJoin || op instanceof OpSequence) {
            for (Op part : op instanceof OpJoin join
                    ? List.of(join.getLeft(), join.getRight())
                    : ((OpSequence) op).getElements()) {
                Needs more = needs(part);
                needs.fields.addAll(more.fields);
                needs.others.addAll(more.others);
                more.byVariable.forEach(needs.byVariable::putIfAbsent);
            }
        } else if (op instanceof OpUnion union) {
            needs.others.add(Condition.any(List.of(of(union.getLeft()), of(union.getRight()))));
        } else if (op instanceof OpLeftJoin || op instanceof OpMinus) {
            return needs(((Op2) op).getLeft());
        } else if (op instanceof OpExtend bind) {
            return needs(bind.getSubOp());
        } else if (op instanceof OpFilter filter) {
            Needs inside = needs(filter.getSubOp());
            filter.getExprs().forEach(test -> filter(test, inside));
            return inside;
        }
        return needs;
    }

    private void path(Node subject, Path path, Node object, Needs needs) {
        if (path instanceof P_Link link) {
            triple(subject, link.getNode(), object, needs);
        } else if (path instanceof P_Seq steps) {
            path(subject, steps.getLeft(), Node.ANY, needs);
            path(Node.ANY, steps.getRight(), object, needs);
        }
    }

    private void triple(Node subject, Node predicate, Node object, Needs needs) {
        if (predicate.hasURI(Property.TYPE.iri())) {
            EventType type = subject.equals(THIS) && object.isURI() ? ontology.typeWithIri(object.getURI()) : null;
            if (type != null) {
                needs.others.add(new Condition.OfType(Set.of(type)));
            }
        } else if (predicate.isURI()
                && ontology.hasProperty(predicate.getURI())
                && !predicate.hasURI(Property.VALUE.iri())) {
            Property property = ontology.property(predicate.getURI());
            Wanted field = new Wanted(
                    new Step(List.of(property.name()), Step.Role.EITHER, !subject.equals(THIS)), new ArrayList<>());
            needs.fields.add(field);
            if (object.isLiteral() && !defaulted.contains(property)) {
                field.tests.add(ValueTests.isText(object.getLiteralLexicalForm()));
            } else if (object instanceof Var variable && !defaulted.contains(property)) {
                needs.byVariable.putIfAbsent(variable, field);
            }
        }
    }

    private void filter(Expr test, Needs needs) {
        if (test instanceof E_LogicalAnd and) {
            and.getArgs().forEach(part -> filter(part, needs));
        } else if (test instanceof E_Exists exists) {
            needs.others.add(of(exists.getGraphPattern()));
        } else {
            Wanted field = field(test, needs);
            (field != null ? field.tests : needs.others).add(field != null ? ValueTests.of(test) : across(test, needs));
        }
    }

    /** A test on several variables. */
    private static Condition across(Expr test, Needs needs) {
        Wanted field = field(test, needs);
        if (field != null) {
            return new Condition.Some(field.step, ValueTests.of(test));
        } else if (test instanceof E_LogicalAnd || test instanceof E_LogicalOr) {
            List<Condition> parts = test.getFunction().getArgs().stream()
                    .map(part -> across(part, needs))
                    .toList();
            return test instanceof E_LogicalAnd ? Condition.all(parts) : Condition.any(parts);
        }
        return Condition.ALWAYS;
    }

    /** The field that a test is about, if it is about one alone. */
    private static @Nullable Wanted field(Expr test, Needs needs) {
        Set<Var> variables = test.getVarsMentioned();
        return variables.size() == 1 ? needs.byVariable.get(variables.iterator().next()) : null;
    }
}
