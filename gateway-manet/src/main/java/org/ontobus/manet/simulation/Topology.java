package org.ontobus.manet.simulation;

/** Who is in range of whom. It is asked for times that never go back. */
public interface Topology {
    /** A position in the plane. */
    record Point(double x, double y) {
        double squareTo(Point other) {
            return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        }
    }

    int nodes();

    /** Where to draw a node, in a square of side 1. Nodes that have no place stand in a ring. */
    default Point place(int node, long atMicros) {
        double angle = 2 * Math.PI * node / nodes();
        return new Point((1 + Math.sin(angle)) / 2, (1 - Math.cos(angle)) / 2);
    }

    /** The others that a transmission of this node reaches. */
    int[] inRange(int node, long atMicros);
}
