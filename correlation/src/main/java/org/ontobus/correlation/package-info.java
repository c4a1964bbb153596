/** Compiles rules, and runs them on events. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
