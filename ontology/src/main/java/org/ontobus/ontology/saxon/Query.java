package org.ontobus.ontology.saxon;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.functions.FunctionLibraryList;
import net.sf.saxon.functions.IntegratedFunctionLibrary;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.sxpath.IndependentContext;
import net.sf.saxon.sxpath.XPathDynamicContext;
import net.sf.saxon.sxpath.XPathEvaluator;
import net.sf.saxon.sxpath.XPathExpression;
import net.sf.saxon.sxpath.XPathVariable;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.SequenceExtent;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Kept;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.Located;
import org.ontobus.ontology.xpath.Printer;
import org.ontobus.ontology.xpath.XPathFailure;

/** A compiled XPath expression over events. Its methods throw an {@link XPathFailure} where XPath has an error. Safe for any thread.
 *
 * <p>It spends the budget of the tree that it runs on, and being cut off is such an error. Equal by its text.
 */
public final class Query {
    private static final IntegratedFunctionLibrary WORK = new IntegratedFunctionLibrary();

    static {
        Meter.FUNCTIONS.forEach(WORK::registerFunction);
        RegexFunction.BY_NAME.values().forEach(WORK::registerFunction);
        WORK.registerFunction(Tolls.FUNCTION);
    }

    private final String text;
    private final String metered;

    private final Kept<Compiled> kept = new Kept<>();

    private record Compiled(
            XPathExpression expression, @Nullable XPathVariable types) {}

    private interface Evaluation<T> {
        T of(XPathExpression expression, XPathDynamicContext context) throws XPathException;
    }

    private Query(String text, String metered) {
        this.text = text;
        this.metered = metered;
    }

    /** Compiles a resolved expression; Saxon's type checks may still refuse it. */
    public static Query compile(Expr expr, Limits limits) {
        try {
            Query query = new Query(Printer.print(expr), Printer.print(Metering.of(expr, limits)));
            Compiled unused = query.bySaxon();
            return query;
        } catch (XPathException | UncheckedXPathException e) {
            throw new RefusedException(Code.BAD_FILTER, "the XPath is wrong: " + Messages.of(e));
        } catch (StackOverflowError e) {
            throw limits.filterTooDeep();
        }
    }

    /** A double as XPath writes it. */
    public static String text(double number) {
        return new DoubleValue(number).getStringValue();
    }

    /** Whether it is true of the whole event. */
    public boolean holds(EventTree tree) {
        return evaluate(tree, tree.nodes.getRootNode(), XPathExpression::effectiveBooleanValue);
    }

    public boolean holds(EventTree tree, Located at) {
        return evaluate(tree, FieldNode.of(tree.nodes, at), XPathExpression::effectiveBooleanValue);
    }

    /** The nodes and {@linkplain Located#computed computed values} that it gives. The document counts as its root. */
    public List<Located> select(EventTree tree, Located at) {
        return evaluate(tree, FieldNode.of(tree.nodes, at), (expression, context) -> {
            List<Located> found = new ArrayList<>();
            SequenceIterator items = expression.iterate(context);
            for (Item item = items.next(); item != null; item = items.next()) {
                tree.budget.spend(2L * Budget.OBJECT);
                found.add(
                        item instanceof FieldNode node
                                ? node.at
                                : at.computed(datatype((AtomicValue) item), item.getStringValue(), found.size()));
            }
            return found;
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Query that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The expression as plain XPath, with its names resolved. */
    @Override
    public String toString() {
        return text;
    }

    private Compiled bySaxon() throws XPathException {
        XPathEvaluator compiler = new XPathEvaluator(Engine.PROCESSOR.getUnderlyingConfiguration());
        IndependentContext context = compiler.getStaticContext();
        context.setXPathLanguageLevel(31);
        context.setWarningHandler((message, code, location) -> {});

        context.declareNamespace("math", NamespaceUri.MATH);
        context.declareNamespace("ob", PlaceFunction.NAMESPACE);
        context.declareNamespace(WorkFunction.PREFIX, WorkFunction.NAMESPACE);
        ((FunctionLibraryList) context.getFunctionLibrary()).addFunctionLibrary(WORK);
        XPathVariable types = metered.contains("$types") ? context.declareVariable(NamespaceUri.NULL, "types") : null;
        return new Compiled(compiler.createExpression(metered), types);
    }

    private <T> T evaluate(EventTree tree, Item at, Evaluation<T> evaluation) {
        try {
            tree.begin();
            Compiled compiled = kept.get(this::bySaxon);
            XPathVariable types = compiled.types;
            XPathDynamicContext context = compiled.expression.createDynamicContext(tree.controller, at);
            if (types != null) {
                context.setVariable(
                        types,
                        SequenceExtent.makeSequenceExtent(tree.event.types().stream()
                                .map(type -> new StringValue(type.iri()))
                                .toList()));
            }
            return evaluation.of(compiled.expression, context);
        } catch (XPathException | RuntimeException e) {
            throw new XPathFailure(e.getMessage() == null ? "a function cannot work on these values" : Messages.of(e));
        } catch (StackOverflowError e) {
            throw new XPathFailure("the expression recursed too deeply");
        }
    }

    private static Datatype datatype(AtomicValue value) {
        String name = value.getPrimitiveType().getStructuredQName().getLocalPart();
        return switch (name) {
            case "string", "untypedAtomic", "anyURI", "QName" -> Datatype.UNTYPED;
            case "dayTimeDuration", "yearMonthDuration" -> Datatype.of(Names.XSD_TYPES + "duration");
            default -> Datatype.of(Names.XSD_TYPES + name);
        };
    }
}
