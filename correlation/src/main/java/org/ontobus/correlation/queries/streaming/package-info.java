/**
 * Takes each node's events to the nodes that run queries on them. A reader asks for what follows the last event that it has, so
 * it can ask anyone who has the stream, at any time, and gets no gap and no repeat.
 */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.streaming;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
