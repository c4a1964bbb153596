package org.ontobus.ontology.geometry;

import java.util.function.LongConsumer;
import org.locationtech.jts.geom.prep.PreparedGeometry;

/** Whether two regions have a point in common. */
final class Overlap {
    /** A millimetre, by which rounding may part circles that touch. */
    static final double TOUCHING_KM = 1e-6;

    private final LongConsumer work;

    Overlap(LongConsumer work) {
        this.work = work;
    }

    boolean exists(Region first, Region second) {
        if (first instanceof Part a && second instanceof Part b) {
            return between(a, b);
        }
        Region split = first instanceof Union ? first : second;
        Region whole = first instanceof Union ? second : first;
        Box box = whole.box();
        for (Part part : Union.parts(split)) {
            work.accept(Survey.STEP / 4);
            if (part.box().meets(box) && exists(whole, part)) {
                return true;
            }
        }
        return false;
    }

    private boolean between(Part a, Part b) {
        work.accept(Survey.STEP);
        if (a instanceof Disc one && b instanceof Disc other) {
            return one.kmBetweenCentres(other) <= one.radiusKm() + other.radiusKm() + TOUCHING_KM;
        }
        if (a instanceof Disc disc) {
            return ((Figure) b).has(disc.latitude(), disc.longitude())
                    || (disc.hasArea() && new Gap(work).km(disc, b, TOUCHING_KM) < TOUCHING_KM);
        }
        if (b instanceof Disc || ((Figure) a).corners() < ((Figure) b).corners()) {
            return between(b, a);
        }
        if (a.box().sharesPole(b.box())) {
            return true;
        }
        if (!a.box().meets(b.box())) {
            return false;
        }
        work.accept((long) Survey.CORNER * ((Figure) b).corners());
        PreparedGeometry larger = ((Figure) a).prepared();
        return Plane.copies(b.flat(), larger.getGeometry().getEnvelopeInternal()).stream()
                .anyMatch(larger::intersects);
    }
}
