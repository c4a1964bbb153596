/** Tells monitoring systems how a node fares: its metrics, and whether it is alive and ready. */
@NullMarked
package org.ontobus.broker.monitoring;

import org.jspecify.annotations.NullMarked;
