package org.ontobus.ontology.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Lays rings and lines out in the {@link Plane}, each edge going the shorter way around the Earth, and mends them. */
final class Flattening {
    static final double MAX_WIDTH = 720;

    private Flattening() {}

    static Region line(double[] path) {
        if (path.length < 4) {
            throw new BadPlace("a line needs at least 2 points");
        }
        Coordinate[] corners = unwrapped(path, false);
        return region(
                corners.length == 1 ? Plane.FACTORY.createPoint(corners[0]) : Plane.FACTORY.createLineString(corners));
    }

    static Region polygon(List<double[]> rings) {
        List<Geometry> filled = rings.stream().map(Flattening::filled).toList();
        if (Tangle.isIn(filled)) {
            throw new BadPlace("the polygon crosses or doubles back on itself too often to be mended");
        }
        try {
            Geometry outer = Plane.repaired(filled.get(0));
            List<Geometry> holes = filled.stream()
                    .skip(1)
                    .map(Plane::repaired)
                    .filter(hole -> hole.getDimension() == 2)
                    .flatMap(hole -> Plane.copies(hole, outer.getEnvelopeInternal()).stream())
                    .toList();
            return region(
                    holes.isEmpty()
                            ? outer
                            : OverlayNGRobust.overlay(outer, OverlayNGRobust.union(holes), OverlayNG.DIFFERENCE));
        } catch (TopologyException e) {
            throw new BadPlace("the polygon cannot be mended: " + e.getMessage());
        }
    }

    private static Geometry filled(double[] ring) {
        if (ring.length < 6) {
            throw new BadPlace("a polygon needs at least 3 corners, but has " + ring.length / 2);
        }
        Coordinate[] corners = unwrapped(ring, true);
        double winding = corners[corners.length - 1].x - corners[0].x;
        if (Math.abs(winding) > 360) {
            throw tooWide();
        }
        if (winding != 0) {
            return Plane.FACTORY.createPolygon(overPole(corners, winding));
        }
        return corners.length == 1
                ? Plane.FACTORY.createPoint(corners[0])
                : corners.length < 4 ? Plane.FACTORY.createLineString(corners) : Plane.FACTORY.createPolygon(corners);
    }

    /** The corners without repeats, and with whole turns added so that longitude never jumps. */
    private static Coordinate[] unwrapped(double[] path, boolean ring) {
        CoordinateList list = new CoordinateList();
        for (int i = 0; i < path.length; i += 2) {
            list.add(new Coordinate(Sphere.longitude(path[i]), Sphere.latitude(path[i + 1])), false);
        }
        if (ring) {
            list.closeRing();
        }
        Coordinate[] written = list.toCoordinateArray();
        Coordinate[] corners = written.clone();
        Envelope extent = new Envelope(corners[0]);
        for (int i = 1; i < written.length; i++) {
            double step = written[i].x - written[i - 1].x;
            if (Math.abs(step) > 180 && !isWholeTurn(written, i, ring)) {
                step -= 360 * Math.rint(step / 360);
            }
            corners[i] = new Coordinate(corners[i - 1].x + step, written[i].y);
            extent.expandToInclude(corners[i]);
        }
        if (extent.getWidth() > MAX_WIDTH / 4 * 3) {
            throw tooWide();
        }
        return corners;
    }

    /**
     * An edge from -180 to 180 goes right around the Earth if it leads from or to an edge along the date line, as in a
     * band or a map of the world. Otherwise it only marks where the path crosses.
     */
    private static boolean isWholeTurn(Coordinate[] corners, int end, boolean ring) {
        int last = corners.length - 1;
        double from = corners[end - 1].x;
        double to = corners[end].x;
        if (Math.abs(to - from) != 360) {
            return false;
        }
        if (!ring && (end == 1 || end == last)) {
            return last == 1;
        }
        return corners[end == 1 ? last - 1 : end - 2].x == from || corners[end == last ? 1 : end + 1].x == to;
    }

    /** A ring around the Earth encloses the smaller side. It is cut at its corner nearest that pole, so the cut crosses no edge. */
    private static Coordinate[] overPole(Coordinate[] corners, double winding) {
        double northwards = 0;
        for (int i = 1; i < corners.length; i++) {
            northwards +=
                    (corners[i].x - corners[i - 1].x) * Math.sin(Math.toRadians(corners[i].y + corners[i - 1].y) / 2);
        }
        double pole = northwards * winding >= 0 ? 90 : -90;
        int edges = corners.length - 1;
        int start = IntStream.range(0, edges)
                .boxed()
                .max(Comparator.comparingDouble(i -> corners[i].y * pole))
                .orElseThrow();
        CoordinateList ring = new CoordinateList();
        for (int i = start; i <= start + edges; i++) {
            ring.add(new Coordinate(corners[i % edges].x + (i < edges ? 0 : winding), corners[i % edges].y));
        }
        ring.add(new Coordinate(corners[start].x + winding, pole));
        ring.add(new Coordinate(corners[start].x, pole));
        ring.add(corners[start].copy());
        return ring.toCoordinateArray();
    }

    private static Region region(Geometry geometry) {
        List<Region> parts = new ArrayList<>();
        for (int i = 0; i < geometry.getNumGeometries(); i++) {
            Geometry piece = geometry.getGeometryN(i);
            if (!piece.isEmpty()) {
                parts.add(part(piece));
            }
        }
        return Region.union(parts);
    }

    private static Part part(Geometry piece) {
        Envelope extent = piece.getEnvelopeInternal();
        double turns = Sphere.turns(extent.getMinX());
        if (piece instanceof Point point) {
            return new Disc(point.getY(), point.getX() - turns, 0);
        }
        Stream<LineString> paths = piece instanceof Polygon polygon
                ? Stream.concat(
                        Stream.of(polygon.getExteriorRing()),
                        IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN))
                : Stream.of((LineString) piece);
        return new Figure(
                paths.map(path -> numbers(path.getCoordinates(), turns)).toArray(double[][]::new),
                piece instanceof Polygon,
                new Box(extent.getMinY(), extent.getMaxY(), extent.getMinX(), extent.getMaxX()));
    }

    private static double[] numbers(Coordinate[] corners, double turns) {
        double[] numbers = new double[2 * corners.length];
        Arrays.setAll(numbers, i -> i % 2 == 0 ? corners[i / 2].x - turns : corners[i / 2].y);
        return numbers;
    }

    private static BadPlace tooWide() {
        return new BadPlace("the corners lead around the Earth more than once");
    }
}
