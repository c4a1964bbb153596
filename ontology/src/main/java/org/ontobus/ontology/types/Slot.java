package org.ontobus.ontology.types;

import java.util.List;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Stated;

/**
 * What a SHACL property shape says of one property, as far as readers, writers and filters need to know.
 *
 * @param property its IRI
 * @param least how many values it needs
 * @param most how many it may have
 * @param datatypes those of which each value must have one; empty if the shape does not say
 * @param values the literals that its {@code sh:in} and its bounds leave
 * @param holds the classes and shapes that describe its nodes
 * @param place the statement of its path
 */
@ApiStatus.Internal
public record Slot(
        String property,
        long least,
        long most,
        List<String> datatypes,
        Concept values,
        Set<String> holds,
        Stated place) {}
