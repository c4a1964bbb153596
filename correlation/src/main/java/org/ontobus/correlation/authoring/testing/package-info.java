/** Reads files of rule tests, and runs them on a virtual clock. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.authoring.testing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
