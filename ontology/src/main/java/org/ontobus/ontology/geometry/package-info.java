/**
 * Regions of a spherical Earth, and how they lie to each other. JTS does the topology in the plane of longitude and
 * latitude, where an edge is straight; circles and distances are true on the sphere.
 */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.geometry;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
