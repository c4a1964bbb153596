/** How long a short command takes, as a whole process. */
@NullMarked
package org.ontobus.benchmarks.starting;

import org.jspecify.annotations.NullMarked;
