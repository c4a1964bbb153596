package org.ontobus.ontology.geometry;

import java.util.Comparator;
import java.util.List;

/** A range of latitudes and one of longitudes. {@code east} is never below {@code west}, so across the date line it is above 180. */
public record Box(double south, double north, double west, double east) {
    public Box {
        double turns = Sphere.turns(west);
        boolean round = east - west >= 360;
        west = round ? -180 : west - turns;
        east = round ? 180 : east - turns;
    }

    /** The narrowest box around some others, which leaves out the widest run of longitudes that none of them has. */
    static Box around(List<Box> boxes) {
        List<Box> sorted =
                boxes.stream().sorted(Comparator.comparingDouble(Box::west)).toList();
        double reached = sorted.stream().mapToDouble(Box::east).max().orElseThrow() - 360;
        double widestGap = 0;
        double west = -180;
        double east = 180;
        double south = 90;
        double north = -90;
        for (Box box : sorted) {
            if (box.west - reached > widestGap) {
                widestGap = box.west - reached;
                west = box.west;
                east = reached + 360;
            }
            reached = Math.max(reached, box.east);
            south = Math.min(south, box.south);
            north = Math.max(north, box.north);
        }
        return new Box(south, north, west, east);
    }

    /** A box that holds all within this distance of this one. If it reaches a pole it has every longitude. */
    public Box widened(double km) {
        double degrees = km / Sphere.KM_PER_DEGREE;
        double highest = Math.max(north, -south);
        double sideways = highest + degrees >= 90
                ? 180
                : km == 0
                        ? 0
                        : Math.toDegrees(
                                Math.asin(Math.min(1, Math.sin(Math.toRadians(degrees)) / Sphere.cos(highest))));
        return new Box(Math.max(-90, south - degrees), Math.min(90, north + degrees), west - sideways, east + sideways);
    }

    public boolean crossesDateLine() {
        return east > 180;
    }

    boolean meets(Box other) {
        return sharesPole(other)
                || (south <= other.north && other.south <= north && (startsIn(other) || other.startsIn(this)));
    }

    boolean sharesPole(Box other) {
        return (north == 90 && other.north == 90) || (south == -90 && other.south == -90);
    }

    /** No point of this is nearer to one of the other. */
    double leastKm(Box other) {
        return Math.max(south - other.north, other.south - north) * Sphere.KM_PER_DEGREE;
    }

    private boolean startsIn(Box other) {
        return (west < other.west ? west + 360 : west) <= other.east;
    }
}
