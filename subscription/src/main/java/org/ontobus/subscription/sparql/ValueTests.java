package org.ontobus.subscription.sparql;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.jena.sparql.expr.E_LogicalAnd;
import org.apache.jena.sparql.expr.E_LogicalOr;
import org.apache.jena.sparql.expr.E_OneOf;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.NodeValue;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.UntypedComparison;

/** Conditions on a field's text that hold wherever a FILTER on one variable holds of the field's literal. */
final class ValueTests {
    /** An {@code xsd:float} is compared as a float, which is up to this far from the double that its text makes. */
    private static final double FLOAT_ERROR = 1e-6;

    private ValueTests() {}

    static Condition isText(String lexical) {
        return new UntypedComparison(Operator.EQUAL, Text.trim(lexical));
    }

    static Condition of(Expr test) {
        if (test instanceof E_LogicalAnd || test instanceof E_LogicalOr) {
            List<Condition> parts =
                    test.getFunction().getArgs().stream().map(ValueTests::of).toList();
            return test instanceof E_LogicalAnd ? Condition.all(parts) : Condition.any(parts);
        } else if (test instanceof E_OneOf in) {
            return Condition.any(in.getRHS().getList().stream()
                    .map(choice -> compare(in.getLHS(), Operator.EQUAL, choice))
                    .toList());
        } else if (test instanceof ExprFunction2 comparison && comparison.getOpName() != null) {
            Operator operator = Operator.of(comparison.getOpName());
            if (operator != null && operator != Operator.NOT_EQUAL) {
                return comparison.getArg1().isVariable()
                        ? compare(comparison.getArg1(), operator, comparison.getArg2())
                        : compare(comparison.getArg2(), operator.mirrored(), comparison.getArg1());
            }
        }
        return Condition.ALWAYS;
    }

    private static Condition compare(Expr variable, Operator operator, Expr other) {
        if (!variable.isVariable() || !other.isConstant()) {
            return Condition.ALWAYS;
        }
        NodeValue constant = other.getConstant();
        if (constant.isString() || constant.isLangString()) {
            return operator == Operator.EQUAL ? isText(constant.getString()) : Condition.ALWAYS;
        } else if (constant.isNumber() && Math.abs(constant.getDouble()) < Float.MAX_VALUE / 2) {
            double slack = Math.abs(constant.getDouble()) * FLOAT_ERROR + Float.MIN_NORMAL;
            return within(operator, constant.getDouble() - slack, constant.getDouble() + slack);
        }
        // Without a zone, a dateTime may be any instant within 14 hours of what it is in UTC.
        Instant instant = constant.isDateTime() ? Times.parse(constant.asNode().getLiteralLexicalForm()) : null;
        if (instant == null) {
            return Condition.ALWAYS;
        }
        Duration slack = constant.getDateTime().getTimezone() == javax.xml.datatype.DatatypeConstants.FIELD_UNDEFINED
                ? Duration.ofHours(14)
                : Duration.ZERO;
        return within(operator, instant.minus(slack), instant.plus(slack));
    }

    private static Condition within(Operator operator, Object low, Object high) {
        Condition above = new UntypedComparison(Operator.GREATER_OR_EQUAL, low);
        Condition below = new UntypedComparison(Operator.LESS_OR_EQUAL, high);
        return switch (operator) {
            case GREATER, GREATER_OR_EQUAL -> above;
            case LESS, LESS_OR_EQUAL -> below;
            default -> Condition.all(List.of(above, below));
        };
    }
}
