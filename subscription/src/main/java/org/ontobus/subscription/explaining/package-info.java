/** Says why a filter does or does not take an event, in its own terms. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.explaining;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
