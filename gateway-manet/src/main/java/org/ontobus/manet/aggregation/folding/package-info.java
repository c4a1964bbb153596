/** Folds events into partial aggregates, and merges those. Only the folding needs an ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.aggregation.folding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
