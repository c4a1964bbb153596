package org.ontobus.ontology.constraints;

import java.util.function.Predicate;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.ontobus.ontology.syntax.Times;

/** Recognizes the everyday numbers and dateTimes that are certainly valid, so that Xerces sees only the rest. */
final class PlainValues {
    /** Up to this length, a number's digits fit a double exactly. */
    private static final int MAX_NUMBER_CHARS = 15;

    private static final int ONLY_BOUNDS = XSSimpleTypeDefinition.FACET_WHITESPACE
            | XSSimpleTypeDefinition.FACET_MININCLUSIVE
            | XSSimpleTypeDefinition.FACET_MAXINCLUSIVE;

    private PlainValues() {}

    /** A test that is true only of valid values, though not of all. {@code base} is the nearest built-in type. */
    static Predicate<String> test(XSSimpleTypeDefinition type, XSSimpleTypeDefinition base, Datatype datatype) {
        int added = type.getDefinedFacets() & ~base.getDefinedFacets();
        if (datatype.equals(Datatype.DATE_TIME) && added == 0) {
            return text -> text.startsWith("T", 10) && text.charAt(0) > '0' && Times.parse(text) != null;
        }
        boolean samePatterns =
                type.getLexicalPattern().getLength() == base.getLexicalPattern().getLength();
        if (!datatype.isNumber() || (added & ~ONLY_BOUNDS) != 0 || !samePatterns) {
            return text -> false;
        }
        boolean whole = datatype.kind() == Datatype.Kind.INTEGER;
        double least = bound(type, XSSimpleTypeDefinition.FACET_MININCLUSIVE, Double.NEGATIVE_INFINITY);
        double most = bound(type, XSSimpleTypeDefinition.FACET_MAXINCLUSIVE, Double.POSITIVE_INFINITY);
        return text -> {
            double value = plainNumber(text, whole);
            return value > least && value < most;
        };
    }

    private static double bound(XSSimpleTypeDefinition type, short facet, double otherwise) {
        return type.isDefinedFacet(facet)
                ? Double.parseDouble(type.getLexicalFacetValue(facet).replace("INF", "Infinity"))
                : otherwise;
    }

    /** Digits, perhaps with a minus before them and a point within; NaN for anything else. */
    private static double plainNumber(String text, boolean whole) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() == start || text.length() > MAX_NUMBER_CHARS) {
            return Double.NaN;
        }
        long digits = 0;
        long scale = 0;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
                scale *= 10;
            } else if (c == '.' && !whole && scale == 0 && i > start && i < text.length() - 1) {
                scale = 1;
            } else {
                return Double.NaN;
            }
        }
        return (start == 1 ? -1.0 : 1.0) * digits / Math.max(scale, 1);
    }
}
