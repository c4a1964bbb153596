/** The language of composite events, in which {@code .pattern} files are written. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.composite;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
