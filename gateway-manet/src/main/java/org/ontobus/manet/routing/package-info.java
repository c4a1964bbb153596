/** Finds the ways across the mesh: to all who want an event, and to one node. */
@NullMarked
package org.ontobus.manet.routing;

import org.jspecify.annotations.NullMarked;
