/** Counts what the mesh's protocols deliver and send, in the simulator. Nothing is timed. */
@NullMarked
package org.ontobus.benchmarks.mesh;

import org.jspecify.annotations.NullMarked;
