/** Speaks HTTP/1.1 on a port. A client that is slow, or listens for hours, holds no thread. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.http.serving;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
