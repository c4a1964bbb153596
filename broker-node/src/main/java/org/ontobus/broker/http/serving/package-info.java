/** Speaks HTTP/1.1 on a port. A client that is slow, or listens for hours, holds no thread. */
@NullMarked
package org.ontobus.broker.http.serving;

import org.jspecify.annotations.NullMarked;
