/** Decides where a query runs, and who passes a stream on. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.placing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
