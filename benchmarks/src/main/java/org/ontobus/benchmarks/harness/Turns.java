package org.ontobus.benchmarks.harness;

import java.io.IOException;

/** Has contestants run one after another, round after round. */
public final class Turns {
    /** One contestant's turn, which gives a rate. */
    public interface Turn {
        double take() throws IOException, InterruptedException;
    }

    private Turns() {}

    /** The mean rate of each. */
    public static double[] means(int rounds, Turn... turns) throws IOException, InterruptedException {
        double[] means = new double[turns.length];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < turns.length; i++) {
                means[i] += turns[i].take() / rounds;
            }
        }
        return means;
    }
}
