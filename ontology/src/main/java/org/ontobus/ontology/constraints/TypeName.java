package org.ontobus.ontology.constraints;

import org.ontobus.ontology.syntax.Names;

/**
 * The name by which {@code xsi:type} chooses a type.
 *
 * @param namespace its XML namespace, or empty
 * @param name its local name
 */
public record TypeName(String namespace, String name) {
    /** The class that a node of this type has in RDF. */
    public String iri() {
        return Names.stem(namespace.isEmpty() ? Names.namespaceForRoot(name) : namespace) + name;
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : "{" + namespace + "}" + name;
    }
}
