/** Tells monitoring systems how a node fares: its metrics, and whether it is alive and ready. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.monitoring;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
