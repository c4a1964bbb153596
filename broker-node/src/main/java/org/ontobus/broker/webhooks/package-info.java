/** Durable subscriptions whose events the node posts to a URL. */
@NullMarked
package org.ontobus.broker.webhooks;

import org.jspecify.annotations.NullMarked;
