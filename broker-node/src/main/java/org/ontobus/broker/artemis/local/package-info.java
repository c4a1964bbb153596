/** Publishes and consumes inside the node, with no session. */
@NullMarked
package org.ontobus.broker.artemis.local;

import org.jspecify.annotations.NullMarked;
