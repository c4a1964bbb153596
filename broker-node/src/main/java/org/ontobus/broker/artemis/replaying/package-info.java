/** Replays the active events to new subscriptions, and tells followers what has ended. */
@NullMarked
package org.ontobus.broker.artemis.replaying;

import org.jspecify.annotations.NullMarked;
