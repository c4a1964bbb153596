package org.ontobus.ontology.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.function.IntPredicate;
import org.apache.xerces.util.XMLChar;

/** Turns XML names into IRIs, and IRIs into names. */
public final class Names {
    public static final String CORE = "urn:ontobus:core#";

    /** The type of the events that carry the rows of continuous queries. */
    public static final String QUERY_RESULT = CORE + "QueryResult";

    public static final String HERMES = "http://www.cl.cam.ac.uk/~ey204";
    public static final String RDF_SYNTAX = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    public static final String XSD_TYPES = "http://www.w3.org/2001/XMLSchema#";

    /** What the IRIs of names without a namespace start with. */
    public static final String NO_NAMESPACE = "urn:ontobus:type:";

    /** What comes before a namespace that is no absolute IRI. */
    public static final String RELATIVE_NAMESPACE = "urn:ontobus:namespace:";

    private static final String NOT_IN_IRI = "<>\"{}|\\^`";

    private static final String NOT_IN_FRAGMENT = NOT_IN_IRI + "/?#[]";
    private static final HexFormat PERCENT = HexFormat.of().withUpperCase().withPrefix("%");

    private Names() {}

    /** The namespace that a root element without one gives to itself and its content. */
    public static String namespaceForRoot(String rootName) {
        return NO_NAMESPACE + rootName + "#";
    }

    /** What comes before a local name in the IRIs of an XML namespace. */
    public static String stem(String namespace) {
        String absolute = hasScheme(namespace) ? escape(namespace) : RELATIVE_NAMESPACE + escape(namespace);
        int hash = absolute.indexOf('#');
        if (hash == absolute.length() - 1 || absolute.endsWith("/")) {
            return absolute;
        }
        return (hash < 0 ? absolute : absolute.replace("#", "%23")) + "#";
    }

    /** The IRI up to its last {@code #}, {@code /} or {@code :}. */
    public static String stemOf(String iri) {
        int at = iri.length();
        while (at > 0 && "#/:".indexOf(iri.charAt(at - 1)) < 0) {
            at--;
        }
        return iri.substring(0, at);
    }

    /** The rest of the IRI, with underscores put in where it would not be an XML name. */
    public static String localName(String iri) {
        String local = iri.substring(stemOf(iri).length());
        if (isName(local)) {
            return local;
        }
        StringBuilder name = new StringBuilder();
        local.chars().forEach(c -> name.append(XMLChar.isNCName(c) ? (char) c : '_'));
        return isName(name.toString()) ? name.toString() : "_" + name;
    }

    public static boolean isName(String text) {
        return XMLChar.isValidNCName(text);
    }

    /** Percent-encodes what no IRI may hold, so that a writer can put the result between angle brackets. */
    public static String escape(String iri) {
        for (int i = 0; i < iri.length(); i++) {
            char c = iri.charAt(i);
            // Every link of every event comes here, and few have more than these.
            if (!(c >= 'a' && c <= 'z') && !(c >= '-' && c <= ':')) {
                return percentEncoded(iri, Names::isUnfitForIri);
            }
        }
        return iri;
    }

    private static boolean isUnfitForIri(int c) {
        return c <= ' '
                || (c >= 0x7F && c <= 0xA0)
                || c == '\u2028'
                || c == '\u2029'
                || NOT_IN_IRI.indexOf(c) >= 0
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xFFFE
                || c == 0xFFFF;
    }

    /** Percent-encodes text for the fragment of a URN, where Jena takes neither a slash nor anything beyond ASCII. */
    public static String fragment(String text) {
        return percentEncoded(text, c -> c <= ' ' || c >= 0x7F || NOT_IN_FRAGMENT.indexOf(c) >= 0);
    }

    private static String percentEncoded(String text, IntPredicate unfit) {
        int clean = 0;
        while (clean < text.length() && !unfit.test(text.charAt(clean))) {
            clean++;
        }
        if (clean == text.length()) {
            return text;
        }
        return text.codePoints()
                .mapToObj(c -> unfit.test(c)
                        ? PERCENT.formatHex(Character.toString(c).getBytes(UTF_8))
                        : Character.toString(c))
                .collect(joining());
    }

    public static boolean hasScheme(String iri) {
        for (int i = 0; i < iri.length(); i++) {
            char c = iri.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
                return c == ':' && i > 0;
            }
        }
        return false;
    }
}
