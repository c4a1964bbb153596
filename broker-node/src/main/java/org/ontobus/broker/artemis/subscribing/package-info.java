/** Keeps subscriptions in step with Artemis' queues and consumers. */
@NullMarked
package org.ontobus.broker.artemis.subscribing;

import org.jspecify.annotations.NullMarked;
