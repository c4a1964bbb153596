/** The windows and joins of continuous queries, in Esper. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.esper.windows;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
