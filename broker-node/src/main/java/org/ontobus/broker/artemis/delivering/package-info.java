/** Takes routed events to the queues, destinations, inboxes and links that want them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.delivering;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
