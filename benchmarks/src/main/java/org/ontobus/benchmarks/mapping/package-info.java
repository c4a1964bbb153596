/** What a mapping adds to the cost of normalizing. */
@NullMarked
package org.ontobus.benchmarks.mapping;

import org.jspecify.annotations.NullMarked;
