/**
 * What the ontology leads one to expect in an event. All of it follows from sets that the schemas state, and is sorted, so
 * it depends neither on the order of their files nor on what was asked before. A {@code Shape} depends on both.
 */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.coding.layouts;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
