package org.ontobus.ontology.evolution;

import java.util.List;

/**
 * A change to a property's values, which can leave a filter legal and yet unable to match.
 *
 * @param property the property's IRI
 * @param retyped whether its values are now of another kind, such as text for numbers
 * @param dropped the listed values that it can no longer have
 */
public record ValueChange(String property, boolean retyped, List<String> dropped) {}
