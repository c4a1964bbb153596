package org.ontobus.manet.simulation;

/** Who is in range of whom. It is asked for times that never go back. */
public interface Topology {
    int nodes();

    /** The others that a transmission of this node reaches. */
    int[] inRange(int node, long atMicros);
}
