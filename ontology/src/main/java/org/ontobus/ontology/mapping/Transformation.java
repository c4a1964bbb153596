package org.ontobus.ontology.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.saxon.Stylesheet;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.writing.XmlWriter;
import org.ontobus.ontology.xpath.XPathFailure;

/**
 * A mapping by XSLT, from the source event as plain XML.
 *
 * @param target the type of its events
 * @param stylesheet what makes them
 * @param statement where it is named
 */
record Transformation(EventType target, Stylesheet stylesheet, Stated statement) implements Recipe {
    @Override
    public @Nullable List<Draft> drafts(Source source) {
        try {
            return source.read(
                    stylesheet.apply(XmlWriter.ecco(source.event), source.event.arrival(), source.budget),
                    null,
                    target,
                    statement);
        } catch (XPathFailure e) {
            source.fail(statement, "fails: " + e.getMessage(), source.root);
            return null;
        }
    }
}
