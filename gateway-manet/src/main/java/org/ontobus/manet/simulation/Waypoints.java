package org.ontobus.manet.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Point;

/** Random waypoint movement: each node goes straight to a random point of a square, and at once on to the next. */
public final class Waypoints implements Topology {
    private final double side;
    private final double range;
    private final double speed;
    private final List<Walker> walkers;

    /** Each has its own randomness, so that its way does not depend on when it is looked at. */
    private final class Walker {
        final RandomGenerator random;
        Point from;
        Point to;
        double leftSeconds;
        double arrivesSeconds;

        Walker(RandomGenerator random) {
            this.random = random;
            this.from = new Point(side * random.nextDouble(), side * random.nextDouble());
            this.to = from;
        }

        Point at(double seconds) {
            while (speed > 0 && arrivesSeconds <= seconds) {
                from = to;
                to = new Point(side * random.nextDouble(), side * random.nextDouble());
                leftSeconds = arrivesSeconds;
                arrivesSeconds += Math.sqrt(from.squareTo(to)) / speed;
            }
            double part = speed > 0 ? (seconds - leftSeconds) / (arrivesSeconds - leftSeconds) : 0;
            return new Point(from.x() + part * (to.x() - from.x()), from.y() + part * (to.y() - from.y()));
        }
    }

    /** Lengths are in metres, and the speed in metres a second. */
    public Waypoints(int nodes, double side, double range, double speed, SplittableRandom random) {
        this.side = side;
        this.range = range;
        this.speed = speed;
        walkers = Stream.generate(() -> new Walker(random.split())).limit(nodes).toList();
    }

    @Override
    public int nodes() {
        return walkers.size();
    }

    @Override
    public Point place(int node, long atMicros) {
        Point at = at(node, atMicros);
        return new Point(at.x() / side, at.y() / side);
    }

    private Point at(int node, long atMicros) {
        return walkers.get(node).at(atMicros / 1e6);
    }

    @Override
    public int[] inRange(int node, long atMicros) {
        Point here = at(node, atMicros);
        int[] found = new int[walkers.size()];
        int count = 0;
        for (int other = 0; other < found.length; other++) {
            if (other != node && here.squareTo(at(other, atMicros)) <= range * range) {
                found[count++] = other;
            }
        }
        return Arrays.copyOf(found, count);
    }
}
