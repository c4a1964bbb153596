/** Evaluates any number of queries as one. */
@NullMarked
package org.ontobus.correlation.queries.evaluating;

import org.jspecify.annotations.NullMarked;
