package org.ontobus.subscription;

import java.io.StringReader;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.trans.UncheckedXPathException;

/** The reference: plain Saxon on the source document, which shares no code with the product. */
final class SourceScan {
    enum Answer {
        MATCH,
        NO_MATCH,
        ERROR
    }

    private static final Processor SAXON = new Processor(false);

    private final XPathSelector selector;

    SourceScan(String xpath) {
        XPathCompiler compiler = SAXON.newXPathCompiler();
        compiler.declareNamespace("", "urn:shop");
        compiler.declareNamespace("math", "http://www.w3.org/2005/xpath-functions/math");
        compiler.setWarningHandler(warning -> {});
        try {
            selector = compiler.compile(xpath).load();
        } catch (SaxonApiException e) {
            throw new AssertionError(xpath, e);
        }
    }

    static XdmNode parse(String xml) throws SaxonApiException {
        return SAXON.newDocumentBuilder().build(new StreamSource(new StringReader(xml)));
    }

    Answer on(XdmNode document) {
        try {
            selector.setContextItem(document);
            return selector.effectiveBooleanValue() ? Answer.MATCH : Answer.NO_MATCH;
        } catch (SaxonApiException | UncheckedXPathException e) {
            return Answer.ERROR;
        }
    }
}
