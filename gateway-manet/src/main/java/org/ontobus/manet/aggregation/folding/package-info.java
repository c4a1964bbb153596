/** Folds events into partial aggregates, and merges those. Only the folding needs an ontology. */
@NullMarked
package org.ontobus.manet.aggregation.folding;

import org.jspecify.annotations.NullMarked;
