/** The protocol as one state machine, which runs alike on sockets and in the simulator. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.station;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
