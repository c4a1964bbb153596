package org.ontobus.ontology.sources;

import javax.xml.XMLConstants;
import org.ontobus.ontology.syntax.Names;

/** The XML namespace that a term has where its shape does not say. */
final class Namespaces {
    private Namespaces() {}

    /** The likeliest namespace to have given this stem. */
    static String of(String stem) {
        if (stem.startsWith(Names.NO_NAMESPACE)) {
            return "";
        }
        String bare = stem.endsWith("#") ? stem.substring(0, stem.length() - 1) : stem;
        return bare.startsWith(Names.RELATIVE_NAMESPACE) ? bare.substring(Names.RELATIVE_NAMESPACE.length()) : bare;
    }

    /** Attributes are unqualified, but for XML's own. */
    static boolean isQualifiedAttribute(String iri) {
        return Names.stemOf(iri).equals(Names.stem(XMLConstants.XML_NS_URI));
    }
}
