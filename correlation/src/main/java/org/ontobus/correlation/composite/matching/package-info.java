/** Runs a checked pattern: Esper holds and tests the partial matches, and this says where each goes next. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.composite.matching;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
