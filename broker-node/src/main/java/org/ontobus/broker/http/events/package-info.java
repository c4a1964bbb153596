/** Events over HTTP: posted, and streamed as server-sent events. */
@NullMarked
package org.ontobus.broker.http.events;

import org.jspecify.annotations.NullMarked;
