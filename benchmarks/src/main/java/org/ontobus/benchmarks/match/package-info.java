/** Finding the subscriptions that an event matches. A new peer is an {@link Engine}, and a new load a {@link Workload}. */
@NullMarked
package org.ontobus.benchmarks.match;

import org.jspecify.annotations.NullMarked;
