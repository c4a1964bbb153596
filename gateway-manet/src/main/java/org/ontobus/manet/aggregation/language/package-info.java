/** Reads aggregate queries, and checks them against an ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.aggregation.language;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
