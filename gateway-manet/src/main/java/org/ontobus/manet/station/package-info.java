/** The protocol as one state machine, which runs alike on sockets and in the simulator. */
@NullMarked
package org.ontobus.manet.station;

import org.jspecify.annotations.NullMarked;
