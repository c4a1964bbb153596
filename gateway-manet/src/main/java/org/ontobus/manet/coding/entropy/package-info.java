/** Turns decisions into bytes, at a cost that falls as the odds of each one rise. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.coding.entropy;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
