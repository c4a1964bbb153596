/** Parses continuous queries, and checks them against the ontology and the tables. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.language;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
