/** Runs a node's part of the continuous queries on its journal and its grid. */
@NullMarked
package org.ontobus.broker.querying;

import org.jspecify.annotations.NullMarked;
