package org.ontobus.ontology.geometry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;

/** All within a distance of a point, which may be the point alone. */
record Disc(double latitude, double longitude, double radiusKm) implements Part {
    /** Enough to keep a polygon within a ten-thousandth of the radius of its circle. */
    private static final int EDGES_A_SIDE = 256;

    @Override
    public Box box() {
        Box centre = new Box(latitude, latitude, longitude, longitude);
        return hasArea() ? centre.widened(radiusKm) : centre;
    }

    @Override
    public boolean hasArea() {
        return radiusKm > 0;
    }

    @Override
    public List<Stretch> outline() {
        Spot centre = Spot.at(latitude, longitude);
        return List.of(Stretch.edge(centre, centre));
    }

    double kmBetweenCentres(Disc other) {
        double sum = Sphere.haversine(latitude - other.latitude)
                + Sphere.cos(latitude) * Sphere.cos(other.latitude) * Sphere.haversine(longitude - other.longitude);
        return Sphere.km(2 * Math.sqrt(sum));
    }

    /** Drawn by its width at each latitude, which unlike a walk around it needs no special case at a pole. */
    @Override
    public Geometry flat() {
        if (!hasArea()) {
            return Plane.FACTORY.createPoint(new Coordinate(longitude, latitude));
        }
        double degrees = Math.min(180, radiusKm / Sphere.KM_PER_DEGREE);
        boolean overSouth = latitude - degrees < -90;
        boolean overNorth = latitude + degrees > 90;
        double low = overSouth ? degrees - latitude - 180 : latitude - degrees;
        double high = overNorth ? 180 - latitude - degrees : latitude + degrees;
        List<Coordinate> widths = new ArrayList<>();
        widths.add(overSouth ? new Coordinate(180, -90) : new Coordinate(0, low));
        widths.add(new Coordinate(overSouth ? 180 : 0, low));
        for (int i = 1; i < EDGES_A_SIDE && low < high; i++) {
            double at = low + (high - low) * Sphere.haversine(180.0 * i / EDGES_A_SIDE);
            widths.add(new Coordinate(halfWidth(at, degrees), at));
        }
        widths.add(new Coordinate(overNorth ? 180 : 0, high));
        widths.add(overNorth ? new Coordinate(180, 90) : new Coordinate(0, high));
        CoordinateList ring = new CoordinateList();
        widths.forEach(width -> ring.add(new Coordinate(longitude + width.x, width.y)));
        Collections.reverse(widths);
        widths.forEach(width -> ring.add(new Coordinate(longitude - width.x, width.y)));
        ring.closeRing();
        return Plane.repaired(Plane.FACTORY.createPolygon(ring.toCoordinateArray()));
    }

    private double halfWidth(double at, double degrees) {
        double share =
                (Sphere.haversine(degrees) - Sphere.haversine(at - latitude)) / (Sphere.cos(at) * Sphere.cos(latitude));
        return share > 0 ? Math.toDegrees(2 * Math.asin(Math.sqrt(Math.min(1, share)))) : 0;
    }

    @Override
    public String toString() {
        String centre = Sphere.text(latitude, 6) + "," + Sphere.text(longitude, 6);
        return hasArea() ? "the circle of " + Sphere.text(radiusKm, 3) + " km around " + centre : "the point " + centre;
    }
}
