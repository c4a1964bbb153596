/** Runs a node's part of the continuous queries on its journal and its grid. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.querying;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
