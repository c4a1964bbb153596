package org.ontobus.ontology.saxon;

import java.util.Set;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.parser.Tokenizer;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.sxpath.IndependentContext;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.xpath.Expr;

/** Parses XPath 3.1 with Saxon's parser, whose tree is taken before any optimizer has changed it. */
public final class SaxonParser {
    /** Namespaces are ignored, so each declared prefix is bound to a name that gives the prefix back. */
    static final String PREFIX_NAMESPACE = "urn:ontobus:prefix:";

    private static final Set<String> BUILT_IN_PREFIXES = Set.of("xml", "xmlns", "xs", "fn", "math");

    private SaxonParser() {}

    public static Expr parse(String xpath, Set<String> prefixes, Limits limits) {
        checkNesting(xpath, limits);
        IndependentContext context = new IndependentContext(Engine.forParsing(xpath.length()));
        context.setXPathLanguageLevel(31);
        context.setWarningHandler((message, code, location) -> {});
        context.declareNamespace("fn", NamespaceUri.FN);
        context.declareNamespace("math", NamespaceUri.MATH);
        prefixes.stream()
                .filter(prefix -> !BUILT_IN_PREFIXES.contains(prefix) && xpath.contains(prefix + ":"))
                .forEach(prefix -> context.declareNamespace(prefix, NamespaceUri.of(PREFIX_NAMESPACE + prefix)));
        try {
            Expression tree = new XPathParser(context).parse(xpath, 0, Tokenizer.END_OF_INPUT, context);
            return new Translation(limits).of(tree);
        } catch (XPathException e) {
            throw malformed(xpath, e);
        } catch (UncheckedXPathException e) {
            throw malformed(xpath, e.getXPathException());
        } catch (IllegalStateException e) {
            throw withoutSurrogates(xpath, prefixes, limits, e);
        } catch (StackOverflowError e) {
            // Long chains of operators nest without any bracket.
            throw limits.filterTooDeep();
        }
    }

    /** Saxon fails on half of a surrogate pair, and makes one itself when it cuts out the text around a mistake. */
    private static RuntimeException withoutSurrogates(
            String xpath, Set<String> prefixes, Limits limits, IllegalStateException failure) {
        StringBuilder plain = new StringBuilder();
        xpath.chars().forEach(c -> plain.append(Character.isSurrogate((char) c) ? '\uFFFD' : (char) c));
        if (xpath.contentEquals(plain)) {
            return failure;
        }
        Problem problem = Problem.of(Code.BAD_FILTER, "the XPath holds half of a character");
        try {
            parse(plain.toString(), prefixes, limits);
        } catch (RefusedException mistake) {
            problem = mistake.problems().get(0);
        }
        return new RefusedException(problem.withFound(xpath));
    }

    private static RefusedException malformed(String xpath, XPathException e) {
        Location at = e.getLocator();
        String column = at == null || at.getColumnNumber() <= 0 ? "" : " at character " + (at.getColumnNumber() + 1);

        return new RefusedException(Problem.of(Code.BAD_FILTER, "the XPath is wrong" + column + ": " + Messages.of(e))
                .withFound(xpath));
    }

    private static void checkNesting(String xpath, Limits limits) {
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < xpath.length(); i++) {
            char c = xpath.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '"') {
                quote = c;
            } else if ("([{".indexOf(c) >= 0 && ++depth > limits.filterDepth()) {
                throw limits.filterTooDeep();
            } else if (")]}".indexOf(c) >= 0) {
                depth--;
            }
        }
    }
}
