/** CQ-Buddy's three experiments, simulated with the code by which nodes place queries. */
@NullMarked
package org.ontobus.benchmarks.buddies;

import org.jspecify.annotations.NullMarked;
