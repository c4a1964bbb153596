/** Keeps backlogs within their bounds, and refuses what needs something full. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.bounding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
