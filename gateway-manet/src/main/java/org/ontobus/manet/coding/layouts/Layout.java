package org.ontobus.manet.coding.layouts;

import java.util.List;

/**
 * What a node is expected to hold.
 *
 * @param entries in the order in which they are likely to come
 * @param order in how many of 64 cases the next field is thought to keep to that order
 */
public record Layout(List<Entry> entries, int order) {}
