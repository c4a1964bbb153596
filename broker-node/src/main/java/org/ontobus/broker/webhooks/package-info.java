/** Durable subscriptions whose events the node posts to a URL. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.webhooks;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
