/** Decides which rules a node runs, stores that, and keeps the rules and the schemas in step. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.deploying;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
