/** Keeps subscriptions in step with Artemis' queues and consumers. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.subscribing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
