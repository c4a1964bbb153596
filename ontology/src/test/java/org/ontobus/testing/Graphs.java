package org.ontobus.testing;

import java.math.BigDecimal;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.ErrorHandlerFactory;

/** Compares graphs by the values of their literals. */
public final class Graphs {
    private Graphs() {}

    public static Graph parse(String text, Lang lang) {
        return RDFParser.fromString(text, lang)
                .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
                .checking(false)
                .toGraph();
    }

    public static Set<Triple> triples(Graph graph) {
        return graph.find().toSet();
    }

    /** JSON-LD keeps a number's value but not its spelling, and reads a decimal as a double. */
    public static Set<String> byValue(Graph graph) {
        return graph.find()
                .mapWith(triple -> triple.getSubject() + " " + triple.getPredicate() + " " + value(triple.getObject()))
                .toSet();
    }

    private static String value(Node node) {
        if (!node.isLiteral() || !node.getLiteral().isWellFormed()) {
            return node.toString();
        }
        Object value = node.getLiteralValue();
        if (value instanceof Float || value instanceof Double) {
            double number = node.getLiteralLexicalForm().endsWith("INF")
                    ? ((Number) value).doubleValue()
                    : Double.parseDouble(node.getLiteralLexicalForm());
            return Double.isFinite(number)
                    ? "number " + BigDecimal.valueOf(number).stripTrailingZeros()
                    : "number " + number;
        }
        if (value instanceof Number) {
            return "number " + new BigDecimal(node.getLiteralLexicalForm()).stripTrailingZeros();
        }
        return value instanceof Boolean ? "boolean " + value : node.toString();
    }
}
