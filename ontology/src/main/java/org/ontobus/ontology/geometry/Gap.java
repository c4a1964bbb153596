package org.ontobus.ontology.geometry;

import java.util.List;
import java.util.function.LongConsumer;

/**
 * Measures between outlines by branch and bound. It works on chords through the sphere, which are in the same order as
 * distances over it and know no date line or pole.
 */
final class Gap {
    /** Ten centimetres. */
    private static final double TOLERANCE = Sphere.chord(1e-4);

    /** Outlines that keep the same distance for long give nothing to prune, so after each so many steps precision halves. */
    private static final int STEPS_A_HALVING = 50_000;

    private final LongConsumer work;
    private double tolerance = TOLERANCE;
    private int steps;
    private double best;

    Gap(LongConsumer work) {
        this.work = work;
    }

    /** How far apart two regions are, given that neither has the other's outline inside it; or the limit, if that is less. */
    double km(Region first, Region second, double limitKm) {
        double km = limitKm;
        List<Part> others = Union.parts(second);
        List<Box> boxes = others.stream().map(Part::box).toList();
        for (Part part : Union.parts(first)) {
            Box box = part.box();
            work.accept(others.size());
            for (int i = 0; i < others.size(); i++) {
                if (box.leastKm(boxes.get(i)) < km) {
                    km = between(part, others.get(i), km);
                }
            }
        }
        return km;
    }

    /** Whether all of a figure's outline is in a circle. */
    boolean encloses(Disc circle, Figure figure) {
        Spot centre = Spot.at(circle.latitude(), circle.longitude());
        double radius = Sphere.chord(circle.radiusKm());
        return figure.outline().stream().allMatch(stretch -> staysNear(stretch, centre, radius));
    }

    private double between(Part a, Part b, double limitKm) {
        work.accept(Survey.STEP);
        double radii = a.radiusKm() + b.radiusKm();
        if (a instanceof Disc one && b instanceof Disc other) {
            return Math.min(limitKm, one.kmBetweenCentres(other) - radii);
        }
        double limit = Sphere.chord(limitKm + radii) + 2 * tolerance;
        best = limit;
        List<Stretch> others = b.outline();
        for (Stretch stretch : a.outline()) {
            work.accept((long) Survey.STEP * others.size());
            others.forEach(other -> search(stretch, other, stretch.approach(other)));
        }
        return best < limit ? Math.min(limitKm, Sphere.km(best) - radii) : limitKm;
    }

    private void search(Stretch a, Stretch b, Stretch.Approach approach) {
        double least = approach.chord() - a.slack() - b.slack();
        if (least >= best - tolerance) {
            return;
        }
        step();
        best = Math.min(best, a.near(approach.along()).chord(b.near(approach.alongOther())));
        boolean straight = a.slack() + b.slack() < tolerance / 2;
        if (straight && a.isEdge() && b.isEdge()) {
            return;
        }
        boolean splitsFirst = straight ? !a.isEdge() : a.slack() >= b.slack();
        Stretch whole = splitsFirst ? b : a;
        List<Stretch> halves = (splitsFirst ? a : b).halves();
        List<Stretch.Approach> approaches =
                List.of(halves.get(0).approach(whole), halves.get(1).approach(whole));
        int nearer = approaches.get(0).chord() <= approaches.get(1).chord() ? 0 : 1;
        search(halves.get(nearer), whole, approaches.get(nearer));
        search(halves.get(1 - nearer), whole, approaches.get(1 - nearer));
    }

    private boolean staysNear(Stretch stretch, Spot centre, double radius) {
        step();
        double farther = Math.max(centre.chord(stretch.from()), centre.chord(stretch.to()));
        return farther <= radius + TOLERANCE / 2
                && (farther + stretch.slack() <= radius + tolerance
                        || stretch.halves().stream().allMatch(half -> staysNear(half, centre, radius)));
    }

    private void step() {
        work.accept(Survey.STEP);
        if (++steps % STEPS_A_HALVING == 0) {
            tolerance *= 2;
        }
    }
}
