package org.ontobus.ontology.geometry;

import java.util.List;
import org.locationtech.jts.algorithm.LineIntersector;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.noding.MCIndexNoder;
import org.locationtech.jts.noding.SegmentIntersector;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.noding.SegmentStringUtil;

/** Finds edges that cross so often that mending or joining them, which cannot be cut short, would take quadratic time. */
final class Tangle implements SegmentIntersector {
    private static final int FREE_CROSSINGS = 100;
    private static final int CORNERS_A_CROSSING = 4;
    private static final int ALWAYS_SAFE_CORNERS = 16;
    private static final long FREE_PAIRS = 100_000;
    private static final long PAIRS_A_CORNER = 20;

    private final LineIntersector lines = new RobustLineIntersector();
    private long pairsLeft;
    private int crossingsLeft;

    private Tangle(int corners) {
        pairsLeft = FREE_PAIRS + PAIRS_A_CORNER * corners;
        crossingsLeft = FREE_CROSSINGS + corners / CORNERS_A_CROSSING;
    }

    static boolean isIn(List<Geometry> geometries) {
        Geometry all = Plane.FACTORY.buildGeometry(geometries);
        if (all.getNumPoints() <= ALWAYS_SAFE_CORNERS) {
            return false;
        }
        Tangle tangle = new Tangle(all.getNumPoints());
        new MCIndexNoder(tangle).computeNodes(SegmentStringUtil.extractBasicSegmentStrings(all));
        return tangle.isDone();
    }

    @Override
    public void processIntersections(SegmentString a, int i, SegmentString b, int j) {
        pairsLeft--;
        lines.computeIntersection(
                a.getCoordinate(i), a.getCoordinate(i + 1), b.getCoordinate(j), b.getCoordinate(j + 1));
        crossingsLeft -= lines.isProper() ? 1 : 0;
    }

    @Override
    public boolean isDone() {
        return pairsLeft < 0 || crossingsLeft < 0;
    }
}
