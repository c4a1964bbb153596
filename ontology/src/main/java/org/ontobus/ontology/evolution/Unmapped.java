package org.ontobus.ontology.evolution;

import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * A property that the events made from some source no longer have.
 *
 * @param source the type that is mapped
 * @param property the property of the type that it is mapped to
 */
public record Unmapped(EventType source, Property property) {}
