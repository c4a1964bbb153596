/** A node that holds, and restarts with, very many durable subscriptions. */
@NullMarked
package org.ontobus.benchmarks.durable;

import org.jspecify.annotations.NullMarked;
