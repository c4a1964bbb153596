/** Turns a resolved XPath filter into a condition. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.planning;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
