/** Tells the other nodes of this node's subscriptions, and matches for theirs. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.sharing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
