/** Runs a station in real time, on UDP sockets. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.udp;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
