/** The values in the rows of continuous queries, and their order. */
@NullMarked
package org.ontobus.correlation.queries.values;

import org.jspecify.annotations.NullMarked;
