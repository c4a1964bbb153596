package org.ontobus.ontology.geometry;

import java.util.List;

/** A set of points on the Earth, edges included, and never empty. Immutable, and equal to one made of the same numbers. */
public sealed interface Region permits Part, Union {
    /** A point, or with a radius a circle. Throws {@link BadPlace} for numbers out of range, as do the others. */
    static Region circle(double latitude, double longitude, double radiusKm) {
        if (!(radiusKm >= 0) || Double.isInfinite(radiusKm)) {
            throw new BadPlace("the radius " + Sphere.text(radiusKm, 6) + " is no length");
        }
        double east = Sphere.longitude(longitude);
        return new Disc(Sphere.latitude(latitude), east - Sphere.turns(east), radiusKm + 0.0);
    }

    /** The outer ring and then the holes, each as longitude, latitude, longitude and so on. They may be unclosed or cross. */
    static Region polygon(List<double[]> rings) {
        return Flattening.polygon(rings);
    }

    static Region line(double[] corners) {
        return Flattening.line(corners);
    }

    static Region union(List<? extends Region> regions) {
        if (regions.isEmpty()) {
            throw new BadPlace("the geometry is empty");
        }
        if (regions.size() == 1) {
            return regions.get(0);
        }
        List<Part> parts = regions.stream()
                .flatMap(region -> Union.parts(region).stream())
                .distinct()
                .toList();
        return parts.size() == 1 ? parts.get(0) : new Union(parts);
    }

    Box box();

    /** Whether it is more than points and lines. */
    boolean hasArea();

    default boolean isPoint() {
        return this instanceof Disc && !hasArea();
    }
}
