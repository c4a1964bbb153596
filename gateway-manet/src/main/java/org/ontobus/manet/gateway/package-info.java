/**
 * Joins a mesh to a node over JMS. {@code Upward} and {@code Downward} run on the station's thread; {@code Uplink} and its
 * {@code Feed}s have their own, so that a slow node never holds up the radio.
 */
@NullMarked
package org.ontobus.manet.gateway;

import org.jspecify.annotations.NullMarked;
