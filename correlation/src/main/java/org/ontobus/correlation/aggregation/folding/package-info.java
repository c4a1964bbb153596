/** Folds alerts into incidents on a clock that it is told. It knows nothing of events or of the ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.aggregation.folding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
