/** Keeps a node busy for a long time, and tells whether anything that it holds keeps growing. */
@NullMarked
package org.ontobus.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
