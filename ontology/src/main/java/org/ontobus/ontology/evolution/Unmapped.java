package org.ontobus.ontology.evolution;

import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * A property, or one value of it, that the events made from some source no longer get as they did.
 *
 * @param source the type that is mapped
 * @param property the property of the type that it is mapped to
 * @param value what a code no longer becomes, or empty if the whole property is lost
 */
public record Unmapped(EventType source, Property property, String value) {}
