/** Events over HTTP: posted, and streamed as server-sent events. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.http.events;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
