/** Changes a running node's schemas: reviews a push, keeps the log of revisions, and swaps the ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.evolution;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
