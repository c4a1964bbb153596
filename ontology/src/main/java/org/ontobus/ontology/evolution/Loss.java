package org.ontobus.ontology.evolution;

/**
 * A way by which events had a type or a property, and no longer do.
 *
 * @param term the IRI of the type or the property
 * @param source what no longer counts as it, such as "the JSON key temp"
 */
public record Loss(String term, String source) {}
