/** Aggregation in the network: a query goes down a tree each epoch, and partial aggregates are merged on their way up. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.aggregation;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
