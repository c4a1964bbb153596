/** Narrows the subscriptions down to candidates: by type, then by equalities in hash tables, then by ranges in trees of boxes. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.index;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
