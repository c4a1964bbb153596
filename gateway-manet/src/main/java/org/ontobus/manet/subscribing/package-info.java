/** Keeps a node's own subscriptions, says what they want of a source, and checks each event exactly. */
@NullMarked
package org.ontobus.manet.subscribing;

import org.jspecify.annotations.NullMarked;
