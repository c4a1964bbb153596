/** How a peer gets an event in full, of which a gateway has sent an abridged form. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.fetching;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
