/** Runs Artemis' cluster connection: who is linked to whom, and what goes over the bridges. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.clustering;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
