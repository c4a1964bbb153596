package org.ontobus.ontology.constraints;

import java.util.Set;

/**
 * The undeclared names that a place admits.
 *
 * @param namespaces the namespaces listed, where empty text stands for none
 * @param except whether the list says what is left out
 */
public record Wildcard(Set<String> namespaces, boolean except) {
    public static final Wildcard ANY = new Wildcard(Set.of(), true);

    public boolean admits(String namespace) {
        return namespaces.contains(namespace) != except;
    }
}
