/** Reads the notations for a place: CAP's, WKT, GeoJSON, and the geocodes that boundary files explain. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.places;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
