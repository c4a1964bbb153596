package org.ontobus.ontology.geometry;

import java.util.List;
import java.util.function.LongConsumer;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** Whether one region has every point of another. */
final class Covering {
    private static final int SAMPLED_CORNERS = 16;

    private final LongConsumer work;
    private final Overlap overlap;

    Covering(LongConsumer work) {
        this.work = work;
        this.overlap = new Overlap(work);
    }

    boolean holds(Region outer, Region inner) {
        for (Part part : Union.parts(inner)) {
            if (!covers(outer, part)) {
                return false;
            }
        }
        return true;
    }

    private boolean covers(Region outer, Part inner) {
        if (inner instanceof Disc disc) {
            boolean hasCentre = overlap.exists(outer, new Disc(disc.latitude(), disc.longitude(), 0));
            if (!hasCentre || !disc.hasArea()) {
                return hasCentre;
            }
        }
        work.accept((long) Survey.STEP * Union.parts(outer).size());
        Box box = inner.box();
        List<Part> near = Union.parts(outer).stream()
                .filter(part -> part.box().meets(box))
                .toList();
        if (near.stream().anyMatch(part -> part instanceof Disc circle && inCircle(circle, inner))) {
            return true;
        }
        if (near.isEmpty() || (near.size() == 1 && near.get(0) instanceof Disc)) {
            return false;
        }
        // A circle is drawn a little too large, so that none is said to be covered that is not.
        Geometry flat = (inner instanceof Disc disc
                        ? new Disc(disc.latitude(), disc.longitude(), disc.radiusKm() * 1.0001)
                        : inner)
                .flat();
        return near.stream().anyMatch(part -> part instanceof Figure figure && inFigure(figure, flat))
                || (hasSomeCorners(outer, flat) && inUnion(near, flat));
    }

    private boolean inCircle(Disc circle, Part inner) {
        if (circle.radiusKm() >= 180 * Sphere.KM_PER_DEGREE) {
            return true;
        }
        if (inner instanceof Disc disc) {
            return circle.kmBetweenCentres(disc) + disc.radiusKm() <= circle.radiusKm() + Overlap.TOUCHING_KM;
        }
        // With its outline in the circle, a figure is either in it too or has all that is outside, the antipode
        // included.
        double opposite = circle.longitude() + 180;
        return new Gap(work).encloses(circle, (Figure) inner)
                && !((Figure) inner).has(-circle.latitude(), opposite - Sphere.turns(opposite));
    }

    private boolean inFigure(Figure figure, Geometry inner) {
        work.accept((long) Survey.CORNER * Math.min(figure.corners(), inner.getNumPoints()));
        PreparedGeometry outer = figure.prepared();
        return Plane.copies(inner, outer.getGeometry().getEnvelopeInternal()).stream()
                .anyMatch(outer::covers);
    }

    /** Spares most of the unions, which are dear. */
    private boolean hasSomeCorners(Region outer, Geometry inner) {
        Coordinate[] corners = inner.getCoordinates();
        for (int i = 0; i < corners.length; i += 1 + corners.length / SAMPLED_CORNERS) {
            if (!overlap.exists(outer, new Disc(corners[i].y, corners[i].x - Sphere.turns(corners[i].x), 0))) {
                return false;
            }
        }
        return true;
    }

    /** Parts may cover together what none does alone, and so may the two ends of one that goes around the Earth. */
    private boolean inUnion(List<Part> parts, Geometry inner) {
        List<Geometry> pieces = parts.stream()
                .flatMap(part -> Plane.copies(part.flat(), inner.getEnvelopeInternal()).stream())
                .toList();
        if (pieces.size() < 2) {
            return false;
        }
        work.accept(Survey.CORNER
                * pieces.stream().mapToLong(Geometry::getNumPoints).sum());
        if (Tangle.isIn(pieces)) {
            throw new BadPlace("the parts of the outer place cross each other too often to be joined");
        }
        return RelateNG.relate(OverlayNGRobust.union(pieces), inner, RelatePredicate.covers());
    }
}
