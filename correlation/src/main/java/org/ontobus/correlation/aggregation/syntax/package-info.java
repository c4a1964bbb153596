/** Parses the lines of a rule that aggregates alerts. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.aggregation.syntax;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
