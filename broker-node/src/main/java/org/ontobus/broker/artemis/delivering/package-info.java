/** Takes routed events to the queues, destinations, inboxes and links that want them. */
@NullMarked
package org.ontobus.broker.artemis.delivering;

import org.jspecify.annotations.NullMarked;
