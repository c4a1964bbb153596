/** Proves that one condition includes another, or that one can never hold. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.covering;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
