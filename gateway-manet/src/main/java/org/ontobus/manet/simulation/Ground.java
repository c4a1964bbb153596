package org.ontobus.manet.simulation;

import java.util.SplittableRandom;

/**
 * A square in which nodes move.
 *
 * @param side in metres
 * @param range of a radio, in metres
 * @param speed in metres a second
 */
public record Ground(int nodes, double side, double range, double speed) {
    public static final Ground DEFAULT = new Ground(50, 1000, 250, 5);

    public Ground at(double otherSpeed) {
        return new Ground(nodes, side, range, otherSpeed);
    }

    /** The movement has randomness of its own, apart from all else that the seed decides. */
    public Waypoints movement(long seed) {
        return new Waypoints(nodes, side, range, speed, new SplittableRandom(~seed));
    }
}
