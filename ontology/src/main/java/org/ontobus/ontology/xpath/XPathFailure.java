package org.ontobus.ontology.xpath;

/** An error of one expression on one event. It can happen for every event, so it has no stack trace. */
public final class XPathFailure extends RuntimeException {
    public XPathFailure(String reason) {
        super(reason, null, false, false);
    }
}
