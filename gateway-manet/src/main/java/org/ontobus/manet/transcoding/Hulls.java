package org.ontobus.manet.transcoding;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.LineIntersector;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;

/**
 * Finds rings of few corners around an area, each time giving up the corner that adds the least. JTS' own outer hull
 * only uses the area's corners, so it can do nothing for a convex one, such as a circle of 100 points.
 */
final class Hulls {
    /** Beyond these, the area is first made coarser in a quicker way that adds more. */
    private static final int MOST_POINTS = 400;

    private static final int MOST_PIECES = 32;
    private static final BufferParameters SHARP =
            new BufferParameters(1, BufferParameters.CAP_SQUARE, BufferParameters.JOIN_MITRE, 2);

    /** Takes the corner at {@code at} out of a ring, and moves the next to {@code moved}. */
    private record Step(List<Coordinate> ring, int at, Coordinate moved, double added) {}

    private final double margin;
    private List<Geometry> pieces;

    /** The rings keep at least that margin, so that their corners can be rounded. Holes are filled. */
    Hulls(Geometry area, double margin) {
        this.margin = margin;
        for (double slack = margin / 8; ; slack *= 2) {
            Geometry coarse = TopologyPreservingSimplifier.simplify(area, slack);
            pieces = filled(BufferOp.bufferOp(coarse, margin + slack, SHARP));
            if (pieces.size() <= MOST_PIECES
                    && pieces.stream().mapToInt(Geometry::getNumPoints).sum() <= MOST_POINTS) {
                break;
            }
        }
    }

    int pieces() {
        return pieces.size();
    }

    /** Closed rings, counterclockwise. They have more points than asked for only if no step is left. */
    List<List<Coordinate>> within(int mostRings, int mostPoints) {
        while (pieces.size() > mostRings) {
            joinNearest();
        }
        // With few corners, those spent on the bays of a jagged area are better spent on its outside.
        List<Geometry> convex = pieces.stream().map(Geometry::convexHull).toList();
        return Stream.of(pieces, filled(OverlayNGRobust.union(convex)))
                .map(start -> reduced(start, mostPoints))
                .min(Comparator.<List<List<Coordinate>>>comparingInt(rings -> Math.max(
                                mostPoints, rings.stream().mapToInt(List::size).sum()))
                        .thenComparingDouble(rings -> rings.stream()
                                .mapToDouble(ring -> Area.ofRing(ring.toArray(Coordinate[]::new)))
                                .sum()))
                .orElseThrow();
    }

    private static List<List<Coordinate>> reduced(List<Geometry> pieces, int mostPoints) {
        List<List<Coordinate>> rings = pieces.stream().map(Hulls::corners).toList();
        for (int points = rings.stream().mapToInt(ring -> ring.size() + 1).sum(); points > mostPoints; points--) {
            Step step = rings.stream()
                    .filter(ring -> ring.size() > 4)
                    .flatMap(ring -> IntStream.range(0, ring.size()).mapToObj(at -> step(ring, at)))
                    .filter(Objects::nonNull)
                    .sorted(Comparator.comparingDouble(Step::added))
                    .filter(Hulls::isClear)
                    .findFirst()
                    .orElse(null);
            if (step == null) {
                break;
            }
            step.ring.set((step.at + 1) % step.ring.size(), step.moved);
            step.ring.remove(step.at);
        }
        rings.forEach(ring -> ring.add(ring.get(0)));
        return rings;
    }

    /** A corner that points inwards is cut off. Two that point outwards become one, where their other edges meet. */
    private static @Nullable Step step(List<Coordinate> ring, int at) {
        Coordinate before = corner(ring, at - 1);
        Coordinate here = corner(ring, at);
        Coordinate next = corner(ring, at + 1);
        Coordinate after = corner(ring, at + 2);
        double turn = cross(before, here, here, next);
        if (turn <= 0) {
            return new Step(ring, at, next, -turn);
        }
        double nextTurn = cross(here, next, next, after);
        double both = cross(before, here, next, after);
        if (nextTurn <= 0 || both <= 0) {
            return null;
        }
        double further = nextTurn / both;
        Coordinate meeting =
                new Coordinate(here.x + further * (here.x - before.x), here.y + further * (here.y - before.y));
        return new Step(ring, at, meeting, further * turn);
    }

    /** Whether the two edges that the step leaves cross none of the others. */
    private static boolean isClear(Step step) {
        List<Coordinate> ring = step.ring;
        Coordinate before = corner(ring, step.at - 1);
        Coordinate after = corner(ring, step.at + 2);
        LineIntersector lines = new RobustLineIntersector();
        for (int i = step.at + 2; i < step.at + ring.size() - 1; i++) {
            for (Coordinate end : List.of(before, after)) {
                lines.computeIntersection(end, step.moved, corner(ring, i), corner(ring, i + 1));
                if (lines.isInteriorIntersection()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Ties the two nearest pieces together with a thin bridge. */
    private void joinNearest() {
        LineString shortest = null;
        for (int i = 0; i < pieces.size(); i++) {
            for (Geometry other : pieces.subList(0, i)) {
                LineString gap =
                        other.getFactory().createLineString(IndexedFacetDistance.nearestPoints(pieces.get(i), other));
                shortest = shortest == null || gap.getLength() < shortest.getLength() ? gap : shortest;
            }
        }
        List<Geometry> all = new ArrayList<>(pieces);
        all.add(BufferOp.bufferOp(requireNonNull(shortest), margin, SHARP));
        List<Geometry> joined = filled(OverlayNGRobust.union(all));
        pieces = joined.size() < pieces.size()
                ? joined
                : List.of(OverlayNGRobust.union(all).convexHull());
    }

    private static List<Geometry> filled(Geometry area) {
        List<Geometry> shells = new ArrayList<>();
        for (int i = 0; i < area.getNumGeometries(); i++) {
            shells.add(area.getFactory().createPolygon(((Polygon) area.getGeometryN(i)).getExteriorRing()));
        }
        Geometry union = OverlayNGRobust.union(shells);
        return IntStream.range(0, union.getNumGeometries())
                .mapToObj(union::getGeometryN)
                .toList();
    }

    private static List<Coordinate> corners(Geometry piece) {
        // The normal form is clockwise, and starts at the same corner however the piece came about.
        Coordinate[] closed =
                ((Polygon) piece.norm()).getExteriorRing().reverse().getCoordinates();
        return new ArrayList<>(Arrays.asList(closed).subList(0, closed.length - 1));
    }

    private static Coordinate corner(List<Coordinate> ring, int at) {
        return ring.get(Math.floorMod(at, ring.size()));
    }

    private static double cross(Coordinate from, Coordinate to, Coordinate otherFrom, Coordinate otherTo) {
        return (to.x - from.x) * (otherTo.y - otherFrom.y) - (to.y - from.y) * (otherTo.x - otherFrom.x);
    }
}
