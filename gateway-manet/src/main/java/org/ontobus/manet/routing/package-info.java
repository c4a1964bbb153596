/** Finds the ways across the mesh: to all who want an event, and to one node. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.routing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
