/** Writes and reads the numbers and texts of which every packet and stored record is made. */
@NullMarked
package org.ontobus.manet.wire;

import org.jspecify.annotations.NullMarked;
