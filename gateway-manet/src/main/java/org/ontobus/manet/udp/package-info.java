/** Runs a station in real time, on UDP sockets. */
@NullMarked
package org.ontobus.manet.udp;

import org.jspecify.annotations.NullMarked;
