/** Runs rules: gives each its events, makes events of what it finds, and logs what a replay needs. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.running;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
