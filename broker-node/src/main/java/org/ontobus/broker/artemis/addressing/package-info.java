/** Names the addresses that are ours, and where the events of a subscription go. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.addressing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
