/** Keeps a node's own subscriptions, says what they want of a source, and checks each event exactly. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.subscribing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
