/** Bounds what waits for subscribers, links and rules, and tells the grid what is full. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.pressure;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
