/** Runs the protocol on a simulated radio and clock, from a seed. */
@NullMarked
package org.ontobus.manet.simulation;

import org.jspecify.annotations.NullMarked;
