/** What a node remembers for its queries, and the rows that it keeps for their clients. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.keeping;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
