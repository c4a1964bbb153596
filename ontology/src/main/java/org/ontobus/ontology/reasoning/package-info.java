/** Finds the classes that an event and its nodes are in, by rules that are compiled from the ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.reasoning;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
