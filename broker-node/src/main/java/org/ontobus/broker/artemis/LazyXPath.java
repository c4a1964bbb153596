package org.ontobus.broker.artemis;

import java.util.concurrent.atomic.AtomicReference;
import org.apache.activemq.artemis.selector.filter.XPathExpression;
import org.apache.activemq.artemis.selector.filter.XPathExpression.XPathEvaluator;
import org.apache.activemq.artemis.selector.filter.XPathExpression.XPathEvaluatorFactory;

/**
 * Artemis parses every selector itself, and its XPath 1.0 engine would refuse a 3.1 filter that it is never going to
 * run. With this it compiles one only when it first needs it, so plain addresses keep their XPath.
 */
final class LazyXPath implements XPathEvaluatorFactory {
    private final XPathEvaluatorFactory stock;

    private LazyXPath(XPathEvaluatorFactory stock) {
        this.stock = stock;
    }

    /** The factory is one for the whole JVM. */
    static synchronized void install() {
        if (!(XPathExpression.XPATH_EVALUATOR_FACTORY instanceof LazyXPath)) {
            XPathExpression.XPATH_EVALUATOR_FACTORY = new LazyXPath(XPathExpression.XPATH_EVALUATOR_FACTORY);
        }
    }

    @Override
    public XPathEvaluator create(String xpath) {
        AtomicReference<XPathEvaluator> compiled = new AtomicReference<>();
        return message -> compiled.updateAndGet(known -> known != null ? known : stock.create(xpath))
                .evaluate(message);
    }
}
