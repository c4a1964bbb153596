/** Decides who gets each event, and in what form. It knows nothing of the broker that carries the messages. */
@NullMarked
package org.ontobus.broker.routing;

import org.jspecify.annotations.NullMarked;
