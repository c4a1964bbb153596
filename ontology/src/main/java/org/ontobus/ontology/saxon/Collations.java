package org.ontobus.ontology.saxon;

import java.util.List;
import java.util.Set;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.xpath.Expr;

/** Allows the two collations that XPath defines in full. Others depend on the machine's locale, or name a class to load. */
final class Collations {
    static final String IGNORING_CASE = "http://www.w3.org/2005/xpath-functions/collation/html-ascii-case-insensitive";
    private static final String BY_CODE_POINT = "http://www.w3.org/2005/xpath-functions/collation/codepoint";

    private static final Set<String> AS_SECOND = Set.of("distinct-values", "max", "min", "sort");
    private static final Set<String> AS_THIRD = Set.of(
            "compare",
            "contains",
            "contains-token",
            "deep-equal",
            "ends-with",
            "index-of",
            "starts-with",
            "substring-after",
            "substring-before");

    private Collations() {}

    static void check(String function, List<Expr> arguments) {
        int position = AS_SECOND.contains(function) ? 1 : AS_THIRD.contains(function) ? 2 : arguments.size();
        if (position < arguments.size()
                && !arguments.get(position).items().isEmpty()
                && !arguments.get(position).equals(new Expr.Quoted(BY_CODE_POINT))
                && !arguments.get(position).equals(new Expr.Quoted(IGNORING_CASE))) {
            throw new RefusedException(Problem.of(Code.BAD_FILTER, function + "() cannot use this collation")
                    .withAllowed("'" + BY_CODE_POINT + "' or '" + IGNORING_CASE + "'"));
        }
    }

    /** The text as {@link #IGNORING_CASE} compares it. */
    static String key(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = chars[i] < 128 ? Character.toLowerCase(chars[i]) : chars[i];
        }
        return new String(chars);
    }
}
