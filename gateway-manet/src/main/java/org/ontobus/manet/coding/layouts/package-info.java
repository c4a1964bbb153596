/**
 * What the ontology leads one to expect in an event. All of it follows from sets that the schemas state, and is sorted, so
 * it depends neither on the order of their files nor on what was asked before. A {@code Shape} depends on both.
 */
@NullMarked
package org.ontobus.manet.coding.layouts;

import org.jspecify.annotations.NullMarked;
