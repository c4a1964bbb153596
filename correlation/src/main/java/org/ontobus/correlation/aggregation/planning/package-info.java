/** Looks up a rule's names in the ontology, and works out its inputs, its rows and its plan. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.aggregation.planning;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
