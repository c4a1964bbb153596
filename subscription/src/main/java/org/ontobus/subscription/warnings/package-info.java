/** Finds what in a filter is legal but probably not meant. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.warnings;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
