/** Replays the active events to new subscriptions, and tells followers what has ended. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.replaying;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
