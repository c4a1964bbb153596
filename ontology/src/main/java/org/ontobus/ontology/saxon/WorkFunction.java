package org.ontobus.ontology.saxon;

import java.util.List;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.SequenceType;
import org.ontobus.ontology.xpath.Expr;

/** A function that only {@link Metering} calls. Unless it says otherwise, it gives its first argument back. */
abstract class WorkFunction extends ExtensionFunctionDefinition {
    static final String PREFIX = "work";
    static final NamespaceUri NAMESPACE = NamespaceUri.of("urn:ontobus:work");

    private static final int MOST_ARGUMENTS = 6;

    private final StructuredQName name;

    WorkFunction(String name) {
        this.name = new StructuredQName(PREFIX, NAMESPACE, name);
    }

    abstract Sequence apply(Sequence[] arguments, EventTree tree) throws XPathException;

    final Expr call(List<Expr> arguments) {
        return new Expr.Call(name.getDisplayName(), arguments);
    }

    @Override
    public final StructuredQName getFunctionQName() {
        return name;
    }

    @Override
    public final int getMinimumNumberOfArguments() {
        return 1;
    }

    @Override
    public final int getMaximumNumberOfArguments() {
        return MOST_ARGUMENTS;
    }

    @Override
    public SequenceType[] getArgumentTypes() {
        return new SequenceType[] {SequenceType.ANY_SEQUENCE};
    }

    /** Keeping the static type keeps Saxon's checks. */
    @Override
    public SequenceType getResultType(SequenceType[] supplied) {
        return supplied[0];
    }

    @Override
    public final boolean trustResultType() {
        return true;
    }

    /** Or the optimizer could move a call out of the loop that it is to count. */
    @Override
    public final boolean hasSideEffects() {
        return true;
    }

    @Override
    public final ExtensionFunctionCall makeCallExpression() {
        return new ExtensionFunctionCall() {
            @Override
            public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
                return apply(arguments, EventTree.in(context));
            }
        };
    }
}
