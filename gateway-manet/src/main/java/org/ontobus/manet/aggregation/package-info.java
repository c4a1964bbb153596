/** Aggregation in the network: a query goes down a tree each epoch, and partial aggregates are merged on their way up. */
@NullMarked
package org.ontobus.manet.aggregation;

import org.jspecify.annotations.NullMarked;
