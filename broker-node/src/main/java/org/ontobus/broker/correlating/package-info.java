/** Runs a node's rules on one thread, so that what they take, log and derive is stored together or not at all. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.correlating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
