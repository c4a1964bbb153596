/** Reaches into the engines, where they offer no other way. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.engines;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
