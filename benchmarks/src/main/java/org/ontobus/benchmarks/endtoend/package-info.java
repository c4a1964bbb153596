/** From a JMS publisher through a broker to its subscribers. */
@NullMarked
package org.ontobus.benchmarks.endtoend;

import org.jspecify.annotations.NullMarked;
