/** What a node remembers for its queries, and the rows that it keeps for their clients. */
@NullMarked
package org.ontobus.correlation.queries.keeping;

import org.jspecify.annotations.NullMarked;
