/** Keeps what is in force, what has been ended, and what the subscriptions that follow have got. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.lifecycle;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
