/** Writes and reads the numbers and texts of which every packet and stored record is made. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.wire;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
