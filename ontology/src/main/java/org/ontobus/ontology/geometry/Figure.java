package org.ontobus.ontology.geometry;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;

/**
 * A valid polygon, or a line. It keeps bare numbers, since a million filters may each have one. A large one also keeps
 * its indexes, for as long as there is room.
 */
final class Figure implements Part {
    private static final int MAX_UNINDEXED_CORNERS = 32;

    private final double[][] paths;
    private final boolean filled;
    private final int corners;
    private final int hash;
    private final Box box;
    private volatile @Nullable SoftReference<PreparedGeometry> prepared;
    private volatile @Nullable SoftReference<List<Stretch>> outline;

    /** Each path is longitude, latitude, longitude and so on; a polygon's first is its outer ring. */
    Figure(double[][] paths, boolean filled, Box box) {
        this.paths = paths;
        this.filled = filled;
        this.box = box;
        this.corners = Stream.of(paths)
                .mapToInt(path -> path.length / 2 - (filled ? 1 : 0))
                .sum();
        this.hash = Arrays.deepHashCode(paths);
    }

    static String describe(Box box) {
        double east = box.crossesDateLine() ? box.east() - 360 : box.east();
        return "between " + Sphere.text(box.south(), 4) + "," + Sphere.text(box.west(), 4) + " and "
                + Sphere.text(box.north(), 4) + "," + Sphere.text(east, 4);
    }

    @Override
    public Box box() {
        return box;
    }

    @Override
    public boolean hasArea() {
        return filled;
    }

    @Override
    public double radiusKm() {
        return 0;
    }

    int corners() {
        return corners;
    }

    @Override
    public Geometry flat() {
        return prepared().getGeometry();
    }

    PreparedGeometry prepared() {
        PreparedGeometry known = kept(prepared);
        if (known == null) {
            known = PreparedGeometryFactory.prepare(build());
            prepared = keep(known);
        }
        return known;
    }

    @Override
    public List<Stretch> outline() {
        List<Stretch> known = kept(outline);
        if (known == null) {
            known = Stream.of(paths).map(Stretch::along).toList();
            outline = keep(known);
        }
        return known;
    }

    boolean has(double latitude, double longitude) {
        if (latitude < box.south() || latitude > box.north()) {
            return false;
        }
        if (Math.abs(latitude) == 90) {
            return true;
        }
        // A ring around a pole may wander on for more than a turn.
        double east = box.east() - box.west() >= 360 ? 180 + Flattening.MAX_WIDTH : box.east();
        for (int turn = longitude < box.west() ? 1 : 0; longitude + 360 * turn <= east; turn++) {
            if (has(new Coordinate(longitude + 360 * turn, latitude))) {
                return true;
            }
        }
        return false;
    }

    private boolean has(Coordinate point) {
        if (!filled || paths.length > 1 || corners > MAX_UNINDEXED_CORNERS) {
            return prepared().intersects(Plane.FACTORY.createPoint(point));
        }
        return RayCrossingCounter.locatePointInRing(point, new PackedCoordinateSequence.Double(paths[0], 2, 0))
                != Location.EXTERIOR;
    }

    private Geometry build() {
        if (!filled) {
            return Plane.FACTORY.createLineString(Plane.corners(paths[0]));
        }
        LinearRing[] rings = Stream.of(paths)
                .map(Plane::corners)
                .map(Plane.FACTORY::createLinearRing)
                .toArray(LinearRing[]::new);
        Geometry polygon = Plane.FACTORY.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
        // JTS works envelopes out when first asked, which must be before other threads can see them.
        Stream.of(rings).forEach(Geometry::getEnvelopeInternal);
        polygon.getEnvelopeInternal();
        return polygon;
    }

    private <T> @Nullable SoftReference<T> keep(T index) {
        return corners > MAX_UNINDEXED_CORNERS ? new SoftReference<>(index) : null;
    }

    private static <T> @Nullable T kept(@Nullable SoftReference<T> reference) {
        return reference == null ? null : reference.get();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Figure that
                && hash == that.hash
                && filled == that.filled
                && Arrays.deepEquals(paths, that.paths);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return (filled ? "a polygon of " + corners + " corners " : "a line of " + corners + " points ") + describe(box);
    }
}
