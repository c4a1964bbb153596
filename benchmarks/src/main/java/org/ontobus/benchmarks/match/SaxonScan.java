package org.ontobus.benchmarks.match;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.DocumentBuilder;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmNode;

/** Tries every precompiled XPath filter on each event. */
final class SaxonScan implements Engine {
    private final List<XPathSelector> filters = new ArrayList<>();
    private final List<XdmNode> events = new ArrayList<>();

    SaxonScan(List<Query> queries, List<Disc> discs) throws SaxonApiException {
        Processor saxon = new Processor(false);
        XPathCompiler compiler = saxon.newXPathCompiler();
        compiler.declareNamespace("", Disc.NAMESPACE);
        for (Query query : queries) {
            filters.add(compiler.compile(query.xpath()).load());
        }
        DocumentBuilder builder = saxon.newDocumentBuilder();
        for (Disc disc : discs) {
            events.add(builder.build(new StreamSource(new StringReader(disc.xml()))));
        }
    }

    @Override
    public List<Integer> match(int event) {
        List<Integer> matches = new ArrayList<>();
        try {
            for (int i = 0; i < filters.size(); i++) {
                XPathSelector filter = filters.get(i);
                filter.setContextItem(events.get(event));
                if (filter.effectiveBooleanValue()) {
                    matches.add(i);
                }
            }
        } catch (SaxonApiException e) {
            throw new IllegalStateException("a filter failed on event " + event, e);
        }
        return matches;
    }
}
