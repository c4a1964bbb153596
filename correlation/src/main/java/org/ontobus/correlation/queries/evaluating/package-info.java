/** Evaluates any number of queries as one. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.evaluating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
