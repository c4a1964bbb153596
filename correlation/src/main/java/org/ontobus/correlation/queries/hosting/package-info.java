/** Runs one node's share of a grid's queries, and moves queries between nodes. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.hosting;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
