/** Takes a node with a small heap past each limit, and checks that it says so and goes on. */
@NullMarked
package org.ontobus.benchmarks.limits;

import org.jspecify.annotations.NullMarked;
