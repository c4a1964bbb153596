/** What the benchmarks share: how long to run, in what JVM, and how to print the result. */
@NullMarked
package org.ontobus.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
