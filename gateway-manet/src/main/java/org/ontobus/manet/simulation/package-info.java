/** Runs the protocol on a simulated radio and clock, from a seed. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.simulation;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
