/** The one form that every filter language compiles to, and how it is evaluated on an event. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.conditions;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
