/** Publishes and consumes inside the node, with no session. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.local;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
