/** Filters that are SPARQL ASK queries, and what the index can take from them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.sparql;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
