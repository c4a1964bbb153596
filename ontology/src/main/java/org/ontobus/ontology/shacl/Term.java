package org.ontobus.ontology.shacl;

import java.util.Locale;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.Property;

/** An RDF term, cheaper to make than Jena's. An IRI has no datatype. */
record Term(String text, String datatype, String language) {
    static Term literal(Field field) {
        return new Term(
                field.lexical(),
                field.datatype().iri(),
                field.datatype().language().toLowerCase(Locale.ROOT));
    }

    static Term of(org.apache.jena.graph.Node node) {
        return literal(EventNodes.field(Property.VALUE, node));
    }

    static Term of(Field field, EventNodes nodes) {
        return EventNodes.isLiteral(field) ? literal(field) : new Term(nodes.iri(field), "", "");
    }

    /** The term as a message lists it. */
    String shown() {
        return language.isEmpty() ? text : text + "@" + language;
    }
}
