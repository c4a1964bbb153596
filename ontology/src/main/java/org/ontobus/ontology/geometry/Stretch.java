package org.ontobus.ontology.geometry;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of an outline, which strays at most {@code slack} from the straight line through space between its ends. A run
 * of edges is a tree of these. An edge is a curve, which can be halved for ever, and each halving quarters its slack.
 */
record Stretch(
        Spot from,
        Spot to,
        double slack,
        @Nullable Stretch first,
        @Nullable Stretch second) {
    /** Where two straight lines come nearest, as a share of each, and how near. */
    record Approach(double along, double alongOther, double chord) {}

    static Stretch along(double[] path) {
        Spot[] spots = new Spot[path.length / 2];
        Arrays.setAll(spots, i -> Spot.at(path[2 * i + 1], path[2 * i]));
        return run(spots, 0, spots.length - 1);
    }

    /** A curve strays from its chord by at most an eighth of its greatest second derivative. */
    static Stretch edge(Spot from, Spot to) {
        double up = Math.toRadians(Math.abs(to.latitude() - from.latitude()));
        double across = Math.toRadians(Math.abs(to.longitude() - from.longitude()));
        double widest = from.latitude() * to.latitude() <= 0
                ? 1
                : Sphere.cos(Math.min(Math.abs(from.latitude()), Math.abs(to.latitude())));
        return new Stretch(from, to, (up * up + 2 * up * across + across * across * widest) / 8, null, null);
    }

    private static Stretch run(Spot[] spots, int from, int to) {
        if (to - from == 1) {
            return edge(spots[from], spots[to]);
        }
        int middle = (from + to) >>> 1;
        Stretch first = run(spots, from, middle);
        Stretch second = run(spots, middle, to);
        double bend = approach(spots[from], spots[to], spots[middle], spots[middle]).chord;
        return new Stretch(spots[from], spots[to], bend + Math.max(first.slack, second.slack), first, second);
    }

    boolean isEdge() {
        return first == null;
    }

    List<Stretch> halves() {
        if (first != null && second != null) {
            return List.of(first, second);
        }
        Spot middle = near(0.5);
        return List.of(edge(from, middle), edge(middle, to));
    }

    /** A point of the outline: for an edge the one at this share of the way, else the nearer end. */
    Spot near(double share) {
        if (!isEdge() || share == 0 || share == 1) {
            return share < 0.5 ? from : to;
        }
        return Spot.at(
                from.latitude() + share * (to.latitude() - from.latitude()),
                from.longitude() + share * (to.longitude() - from.longitude()));
    }

    Approach approach(Stretch other) {
        return approach(from, to, other.from, other.to);
    }

    private static Approach approach(Spot a, Spot b, Spot c, Spot d) {
        double own = Spot.dot(a, b, a, b);
        double others = Spot.dot(c, d, c, d);
        double shared = Spot.dot(a, b, c, d);
        double ahead = Spot.dot(a, b, a, c);
        double behind = Spot.dot(c, d, c, a);
        double s = share(ahead * others + behind * shared, own * others - shared * shared);
        double t = share(shared * s + behind, others);
        s = share(shared * t + ahead, own);
        double x = a.x() + s * (b.x() - a.x()) - c.x() - t * (d.x() - c.x());
        double y = a.y() + s * (b.y() - a.y()) - c.y() - t * (d.y() - c.y());
        double z = a.z() + s * (b.z() - a.z()) - c.z() - t * (d.z() - c.z());
        return new Approach(s, t, Math.sqrt(x * x + y * y + z * z));
    }

    private static double share(double part, double whole) {
        return whole > 0 ? Math.max(0, Math.min(1, part / whole)) : 0;
    }
}
