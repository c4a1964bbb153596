/** Turns events into the rows that rules look at: values by local name, with the schemas' types. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.rows;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
