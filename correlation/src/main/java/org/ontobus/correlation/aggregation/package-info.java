/** Alert aggregation: a rule is parsed, planned, and then folds alerts into incidents. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.aggregation;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
