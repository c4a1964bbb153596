/** Decides who gets each event, and in what form. It knows nothing of the broker that carries the messages. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.routing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
