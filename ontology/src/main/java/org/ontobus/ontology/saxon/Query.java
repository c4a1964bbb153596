package org.ontobus.ontology.saxon;

import java.util.ArrayList;
import java.util.List;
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
import org.ontobus.ontology.xpath.Located;
import org.ontobus.ontology.xpath.XPathFailure;

/** A compiled XPath expression over events. Its methods throw an {@link XPathFailure} where XPath has an error. Safe for any thread. */
public final class Query {
    private final XPathExpression expression;
    private final @Nullable XPathVariable types;

    private interface Evaluation<T> {
        T in(XPathDynamicContext context) throws XPathException;
    }

    private Query(XPathExpression expression, @Nullable XPathVariable types) {
        this.expression = expression;
        this.types = types;
    }

    /** Compiles what {@link Printer} wrote; Saxon's type checks may still refuse it. */
    public static Query compile(String xpath, Limits limits) {
        XPathEvaluator compiler = new XPathEvaluator(Engine.PROCESSOR.getUnderlyingConfiguration());
        IndependentContext context = compiler.getStaticContext();
        context.setXPathLanguageLevel(31);
        context.setWarningHandler((message, code, location) -> {});
        context.declareNamespace("math", NamespaceUri.MATH);
        context.declareNamespace("ob", PlaceFunction.NAMESPACE);
        XPathVariable types = xpath.contains("$types") ? context.declareVariable(NamespaceUri.NULL, "types") : null;
        try {
            return new Query(compiler.createExpression(xpath), types);
        } catch (XPathException | UncheckedXPathException e) {
            throw new RefusedException(Code.BAD_FILTER, "the XPath is wrong: " + e.getMessage());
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
        return evaluate(tree, tree.nodes.getRootNode(), expression::effectiveBooleanValue);
    }

    public boolean holds(EventTree tree, Located at) {
        return evaluate(tree, FieldNode.of(tree.nodes, at), expression::effectiveBooleanValue);
    }

    /** The nodes and {@linkplain Located#computed computed values} that it gives. The document counts as its root. */
    public List<Located> select(EventTree tree, Located at) {
        return evaluate(tree, FieldNode.of(tree.nodes, at), context -> {
            List<Located> found = new ArrayList<>();
            SequenceIterator items = expression.iterate(context);
            for (Item item = items.next(); item != null; item = items.next()) {
                found.add(
                        item instanceof FieldNode node
                                ? node.at
                                : at.computed(datatype((AtomicValue) item), item.getStringValue(), found.size()));
            }
            return found;
        });
    }

    private <T> T evaluate(EventTree tree, Item at, Evaluation<T> evaluation) {
        try {
            XPathDynamicContext context = expression.createDynamicContext(tree.controller, at);
            if (types != null) {
                context.setVariable(
                        types,
                        SequenceExtent.makeSequenceExtent(tree.event.types().stream()
                                .map(type -> new StringValue(type.iri()))
                                .toList()));
            }
            return evaluation.in(context);
        } catch (XPathException | RuntimeException e) {
            throw new XPathFailure(String.valueOf(e.getMessage()));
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
