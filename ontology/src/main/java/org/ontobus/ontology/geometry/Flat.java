package org.ontobus.ontology.geometry;

import java.util.List;
import org.locationtech.jts.geom.Geometry;

/** Shows a region to other modules as it is compared here. */
public final class Flat {
    private Flat() {}

    /** Its parts in the plane of longitude and latitude. They may overlap, and reach beyond 180 degrees. */
    public static List<Geometry> parts(Region region) {
        return Union.parts(region).stream().map(Part::flat).toList();
    }

    /** Whether it is or has a circle, which {@link #parts} only comes close to. */
    public static boolean hasCircle(Region region) {
        return Union.parts(region).stream().anyMatch(part -> part.radiusKm() > 0);
    }
}
