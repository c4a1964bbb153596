package org.ontobus.ontology.saxon;

import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.SaxonApiUncheckedException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.xpath.Printer;
import org.ontobus.ontology.xpath.XPathFailure;

/** A compiled XPath expression over events. Safe for any thread. */
public final class Query {
    private static final QName TYPES = new QName("types");

    private final XPathExecutable executable;

    private Query(XPathExecutable executable) {
        this.executable = executable;
    }

    /** Compiles what {@link Printer} wrote; Saxon's type checks may still refuse it. */
    public static Query compile(String xpath, Limits limits) {
        XPathCompiler compiler = Engine.PROCESSOR.newXPathCompiler();
        compiler.setLanguageVersion("3.1");
        compiler.setWarningHandler(warning -> {});
        compiler.declareNamespace("math", Engine.MATH);
        compiler.declareVariable(TYPES);
        try {
            return new Query(compiler.compile(xpath));
        } catch (SaxonApiException | SaxonApiUncheckedException | UncheckedXPathException e) {
            throw new RefusedException(Code.BAD_FILTER, "the XPath is wrong: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw limits.filterTooDeep();
        }
    }

    /** Whether it is true of the whole event; throws an {@link XPathFailure} where XPath has an error. */
    public boolean holds(EventTree tree) {
        try {
            XPathSelector selector = executable.load();
            selector.setContextItem(tree.document());
            selector.setVariable(TYPES, tree.types());
            // This sets the implicit time zone too, which must not depend on where a node runs.
            selector.getUnderlyingXPathContext()
                    .getXPathContextObject()
                    .getController()
                    .setCurrentDateTime(tree.now());
            return selector.effectiveBooleanValue();
        } catch (SaxonApiException | XPathException | RuntimeException e) {
            throw new XPathFailure(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw new XPathFailure("the expression recursed too deeply");
        }
    }
}
