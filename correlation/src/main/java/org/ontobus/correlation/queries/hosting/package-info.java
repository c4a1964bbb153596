/** Runs one node's share of a grid's queries, and moves queries between nodes. */
@NullMarked
package org.ontobus.correlation.queries.hosting;

import org.jspecify.annotations.NullMarked;
