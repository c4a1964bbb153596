/** Does each job at its usual size and at ten times that, and compares the costs. */
@NullMarked
package org.ontobus.benchmarks.growth;

import org.jspecify.annotations.NullMarked;
