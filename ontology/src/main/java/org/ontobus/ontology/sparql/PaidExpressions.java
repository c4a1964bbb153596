package org.ontobus.ontology.sparql;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.E_Bound;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunction0;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprFunction3;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.function.FunctionEnv;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Texts;

/** Has every value in an expression pay by its size, and replaces the functions that need more by {@link PaidCall}s. */
final class PaidExpressions extends ExprTransformCopy {
    private final Regexes trial;

    PaidExpressions(Limits limits) {
        trial = new Regexes(Budget.ofCompiling(limits));
    }

    @Override
    public Expr transform(ExprFunction0 function) {
        return new Paid(function);
    }

    @Override
    public Expr transform(ExprFunction1 function, Expr argument) {
        return new Paid(
                function instanceof E_Bound
                        ? function
                        : call(function, List.of(argument), () -> function.copy(argument)));
    }

    @Override
    public Expr transform(ExprFunction2 function, Expr first, Expr second) {
        return new Paid(call(function, List.of(first, second), () -> function.copy(first, second)));
    }

    @Override
    public Expr transform(ExprFunction3 function, Expr first, Expr second, Expr third) {
        return new Paid(function.copy(first, second, third));
    }

    @Override
    public Expr transform(ExprFunctionN function, ExprList arguments) {
        return new Paid(call(function, arguments.getList(), () -> function.copy(arguments)));
    }

    @Override
    public Expr transform(NodeValue constant) {
        return new Paid(constant);
    }

    @Override
    public Expr transform(ExprVar variable) {
        // Jena's own variables name aggregates, which have paid for what went into them.
        return variable.asVar().getVarName().matches("/*\\..*") ? variable : new Paid(variable);
    }

    private Expr call(ExprFunction written, List<Expr> arguments, Supplier<Expr> plain) {
        PaidCall paid = PaidCall.of(written, arguments, trial);
        return paid != null ? paid : plain.get();
    }

    private static final class Paid extends ExprFunction1 {
        Paid(Expr inside) {
            super(inside, "paid");
        }

        /** A variable pays before its term is read as a number, which may be the dearest part. */
        @Override
        protected @Nullable NodeValue evalSpecial(Binding row, FunctionEnv environment) {
            Budget budget = Run.of(environment).budget();
            budget.spend(2L * Budget.OBJECT);
            Node term = expr.isVariable() ? row.get(expr.asVar()) : null;
            if (term != null && term.isLiteral() && !isText(term)) {
                budget.spend(4L * Budget.OBJECT);
                Texts.payForDigits(term.getLiteralLexicalForm(), budget);
            }
            return null;
        }

        @Override
        public NodeValue eval(NodeValue value, FunctionEnv environment) {
            Budget budget = Run.of(environment).budget();
            if (value.isDecimal()) {
                BigDecimal number = value.getDecimal();
                budget.spendProduct(Texts.ofDigits(
                        Math.max(number.unscaledValue().bitLength() / 3.0, Math.abs((double) number.scale()))));
            }
            budget.spendOnText(
                    value.isString() || value.isLangString()
                            ? value.getString().length()
                            : value.hasNode()
                                    ? EventTriples.key(value.getNode()).length()
                                    : 0);
            return value;
        }

        @Override
        public NodeValue eval(NodeValue value) {
            throw new IllegalStateException("an expression is evaluated only within a run");
        }

        @Override
        public Expr copy(Expr inside) {
            return new Paid(inside);
        }

        private static boolean isText(Node literal) {
            return !literal.getLiteralLanguage().isEmpty()
                    || literal.getLiteralDatatypeURI().equals(Datatype.STRING.iri());
        }
    }
}
