/** Keeps a node in touch with the others, over the links that Artemis' cluster makes. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.grid;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
