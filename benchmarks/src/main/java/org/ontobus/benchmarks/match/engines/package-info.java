/** Ontobus and its peers, each set up to be as fast as it can fairly be. */
@NullMarked
package org.ontobus.benchmarks.match.engines;

import org.jspecify.annotations.NullMarked;
