/** Tells how similar queries are, and groups those that are similar enough. */
@NullMarked
package org.ontobus.correlation.queries.sharing;

import org.jspecify.annotations.NullMarked;
