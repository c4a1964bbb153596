/** Publishing and subscribing from inside the node, for those who come by HTTP and so have no session on the broker. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.local;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
