/** A node in a JVM of its own with a small heap, and the means to use it and to take its measures. */
@NullMarked
package org.ontobus.benchmarks.watching;

import org.jspecify.annotations.NullMarked;
