/** Finding the subscriptions that an event matches: checks and times each engine on each workload, and reports. */
@NullMarked
package org.ontobus.benchmarks.match;

import org.jspecify.annotations.NullMarked;
