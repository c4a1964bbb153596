/** Puts a rule's events in the order of their own times, and keeps the rule's clock. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.timing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
