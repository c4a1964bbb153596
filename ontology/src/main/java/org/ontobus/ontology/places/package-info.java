/** Reads the notations for a place: CAP's, WKT, GeoJSON, and the geocodes that boundary files explain. */
@NullMarked
package org.ontobus.ontology.places;

import org.jspecify.annotations.NullMarked;
