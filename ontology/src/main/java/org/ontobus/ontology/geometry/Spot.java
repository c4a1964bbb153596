package org.ontobus.ontology.geometry;

/** A point, with where it is in space on a sphere of radius 1. */
record Spot(double latitude, double longitude, double x, double y, double z) {
    static Spot at(double latitude, double longitude) {
        double ring = Sphere.cos(latitude);
        double east = Math.toRadians(longitude);
        return new Spot(
                latitude, longitude, ring * Math.cos(east), ring * Math.sin(east), Math.sin(Math.toRadians(latitude)));
    }

    /** The product of the vectors from {@code a} to {@code b} and from {@code c} to {@code d}. */
    static double dot(Spot a, Spot b, Spot c, Spot d) {
        return (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y) + (b.z - a.z) * (d.z - c.z);
    }

    double chord(Spot other) {
        return Math.sqrt(dot(this, other, this, other));
    }
}
