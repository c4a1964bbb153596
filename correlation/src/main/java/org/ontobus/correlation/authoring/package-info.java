/** Runs rules without a node, for those who write them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.authoring;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
