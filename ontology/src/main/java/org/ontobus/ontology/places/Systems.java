package org.ontobus.ontology.places;

import java.util.Locale;
import java.util.Set;
import org.ontobus.ontology.geometry.BadPlace;

/** The coordinate systems whose degrees agree with WGS 84 to a few metres. */
final class Systems {
    private static final Set<String> LONGITUDE_FIRST = Set.of("CRS84", "CRS84H", "CRS83");

    /** EPSG's codes for WGS 84 and its like in Europe, the Americas, Australia, New Zealand, Japan and China. */
    private static final Set<String> LATITUDE_FIRST = Set.of(
            "4326", "4979", "4258", "4937", "4269", "4617", "4674", "4283", "4347", "4939", "7844", "4167", "4612",
            "6668", "4490");

    private Systems() {}

    /** Whether the system that an IRI or a code names puts latitude first; throws {@link BadPlace} for any other. */
    static boolean isLatitudeFirst(String name) {
        String code = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1)
                .strip()
                .toUpperCase(Locale.ROOT);
        if (!LONGITUDE_FIRST.contains(code) && !LATITUDE_FIRST.contains(code)) {
            throw new BadPlace("the coordinate system " + BadPlace.quote(code)
                    + " is not supported; convert to CRS84 or EPSG 4326");
        }
        return LATITUDE_FIRST.contains(code);
    }
}
