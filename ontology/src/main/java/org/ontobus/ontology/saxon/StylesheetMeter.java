package org.ontobus.ontology.saxon;

import java.util.Map;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.PseudoExpression;
import net.sf.saxon.expr.UserFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.Block;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.expr.instruct.TraceExpression;
import net.sf.saxon.expr.parser.CodeInjector;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.lib.TraceListener;
import net.sf.saxon.trace.Traceable;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.CutOff;

/**
 * Has a stylesheet pay for each turn of a loop, and each call of a template or of its own functions. Tracing is the only way in
 * which Saxon tells of those.
 */
final class StylesheetMeter implements TraceListener {
    /** Saxon's own injector traces around calls, which makes tail recursion overflow the stack. This traces before them. */
    static final CodeInjector INJECTOR = new CodeInjector() {
        @Override
        public void process(TraceableComponent component) {
            Expression body = component.getBody();
            if (body == null) {
                return;
            }
            traceWithin(body);
            if (component instanceof NamedTemplate || component instanceof TemplateRule) {
                Expression nothing = Literal.makeEmptySequence();
                ExpressionTool.copyLocationInfo(body, nothing);
                Block both = new Block(new Expression[] {traced(nothing), body});
                ExpressionTool.copyLocationInfo(body, both);
                component.setBody(both);
            }
        }
    };

    private static final int STEPS = 4 * Budget.OBJECT;

    private final Budget budget;

    StylesheetMeter(Budget budget) {
        this.budget = budget;
    }

    @Override
    public void enter(Traceable step, Map<String, Object> properties, XPathContext context) {
        try {
            budget.spend(STEPS);
        } catch (CutOff e) {
            // Saxon would print any other exception.
            throw new UncheckedXPathException(new XPathException(e.getMessage()));
        }
    }

    private static void traceWithin(Expression parent) {
        for (Operand operand : parent.operands()) {
            Expression child = operand.getChildExpression();
            traceWithin(child);
            // A parent may rely on the class of a step, a pattern or a sort key.
            boolean fixed = operand.getOperandRole().isConstrainedClass()
                    || child instanceof AxisExpression
                    || child instanceof PseudoExpression;
            if (!fixed && (operand.isEvaluatedRepeatedly() || parent instanceof UserFunctionCall)) {
                operand.setChildExpression(traced(child));
            }
        }
    }

    private static Expression traced(Expression expression) {
        Expression traced = new TraceExpression(expression);
        ExpressionTool.copyLocationInfo(expression, traced);
        return traced;
    }
}
