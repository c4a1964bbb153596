/** Joins many filters into few that cover them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.merging;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
