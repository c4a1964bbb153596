package org.ontobus.ontology.geometry;

import java.util.List;
import org.locationtech.jts.geom.Geometry;

/** A region in one piece. */
sealed interface Part extends Region permits Disc, Figure {
    /** In the plane of longitude and latitude, where it may reach beyond 180 degrees. */
    Geometry flat();

    /** What distances are measured from. */
    List<Stretch> outline();

    /** How far it reaches beyond its outline. */
    double radiusKm();
}
