/** Runs compiled EPL: a runtime for each rule, with a meter, and the functions that rewritten statements call. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.esper.hosting;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
