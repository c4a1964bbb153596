package org.ontobus.benchmarks.match.engines;

import java.io.StringReader;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmNode;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/** Saxon, with each filter compiled and loaded once, and each event's tree built once. */
final class SaxonScan extends Scan<XPathSelector, XdmNode> {
    private static final Processor SAXON = new Processor(false);

    private final XPathCompiler compiler = SAXON.newXPathCompiler();
    private final String root;

    SaxonScan(Workload workload) {
        super(
                workload.size(),
                workload.trimmedEvents().stream()
                        .map(event -> parse(event.xml(workload.root(), "")))
                        .toList());
        root = workload.root();
    }

    private static XdmNode parse(String xml) {
        try {
            return SAXON.newDocumentBuilder().build(new StreamSource(new StringReader(xml)));
        } catch (SaxonApiException e) {
            throw new IllegalArgumentException(xml, e);
        }
    }

    @Override
    public String express(Term filter) {
        return Language.XPATH_3.write(root, filter);
    }

    @Override
    XPathSelector compile(String filter) {
        try {
            return compiler.compile(filter).load();
        } catch (SaxonApiException e) {
            throw new IllegalArgumentException(filter, e);
        }
    }

    @Override
    boolean matches(XPathSelector filter, XdmNode event) {
        try {
            filter.setContextItem(event);
            return filter.effectiveBooleanValue();
        } catch (SaxonApiException e) {
            throw new IllegalStateException("a filter failed on " + event, e);
        }
    }
}
