/** The values in the rows of continuous queries, and their order. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.values;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
