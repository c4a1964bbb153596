package org.ontobus.manet.coding.layouts;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ontobus.ontology.types.Property;

/**
 * A property that is expected at one place.
 *
 * @param property the property
 * @param presence in how many of 64 nodes it is thought to be present
 * @param repetition in how many of 64 cases it is thought to follow itself
 * @param forms what its fields are likely to be, each with a weight
 * @param listed the values that schemas name for it, sorted
 * @param nested what its nodes are expected to hold; lazy, because schemas are recursive
 */
public record Entry(
        Property property,
        int presence,
        int repetition,
        List<Map.Entry<Form, Integer>> forms,
        List<String> listed,
        Supplier<Layout> nested) {}
