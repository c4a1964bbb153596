package org.ontobus.ontology.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;

/**
 * The plane of longitude and latitude, which repeats every 360 degrees. Nothing is cut at the date line, which would
 * leave edges that are none; figures are compared with each other's copies instead.
 */
final class Plane {
    static final GeometryFactory FACTORY = new GeometryFactory();

    private Plane() {}

    static Coordinate[] corners(double[] path) {
        Coordinate[] corners = new Coordinate[path.length / 2];
        Arrays.setAll(corners, i -> new Coordinate(path[2 * i], path[2 * i + 1]));
        return corners;
    }

    /** The copies of a geometry whose envelopes meet this one. */
    static List<Geometry> copies(Geometry geometry, Envelope within) {
        Envelope own = geometry.getEnvelopeInternal();
        List<Geometry> copies = new ArrayList<>(1);
        if (own.getMinY() <= within.getMaxY() && within.getMinY() <= own.getMaxY()) {
            for (int turn = (int) Math.ceil((within.getMinX() - own.getMaxX()) / 360);
                    own.getMinX() + 360 * turn <= within.getMaxX();
                    turn++) {
                copies.add(
                        turn == 0
                                ? geometry
                                : AffineTransformation.translationInstance(360.0 * turn, 0)
                                        .transform(geometry));
            }
        }
        return copies;
    }

    /** A ring that crosses itself keeps all that it encloses, and one that encloses nothing becomes a line or a point. */
    static Geometry repaired(Geometry geometry) {
        if (geometry.isValid()) {
            return geometry;
        }
        GeometryFixer fixer = new GeometryFixer(geometry);
        fixer.setKeepCollapsed(true);
        return fixer.getResult();
    }
}
