package org.ontobus.ontology.geometry;

import java.util.function.LongConsumer;

/** Tells how regions lie to each other, and reports the work as it goes, in steps of a few nanoseconds. */
public record Survey(LongConsumer work) {
    public static final Survey UNMETERED = new Survey(steps -> {});

    /** Comparing two parts, or following an outline one step further. */
    static final int STEP = 20;

    /** Passing one corner through JTS. */
    static final int CORNER = 40;

    public boolean intersect(Region one, Region other) {
        return new Overlap(work).exists(one, other);
    }

    /** Throws {@link BadPlace} if the answer needs the union of parts that are too tangled to join. */
    public boolean covers(Region outer, Region inner) {
        return new Covering(work).holds(outer, inner);
    }

    /** The shortest way between the two over the surface, which is 0 if they intersect. */
    public double distanceKm(Region one, Region other) {
        return intersect(one, other) ? 0 : new Gap(work).km(one, other, Double.POSITIVE_INFINITY);
    }

    /** Whether the distance is less than this, which is mostly known sooner than the distance. */
    public boolean areNearerThan(double km, Region one, Region other) {
        return km > 0 && (intersect(one, other) || new Gap(work).km(one, other, km) < km);
    }
}
