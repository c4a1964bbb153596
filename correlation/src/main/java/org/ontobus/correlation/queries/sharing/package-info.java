/** Tells how similar queries are, and groups those that are similar enough. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.sharing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
