package org.ontobus.correlation.queries.placing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Chooses by one policy, and remembers what that needs. Used by one thread. */
public final class Chooser {
    private final Policy policy;
    private final RandomGenerator random;
    private final Map<UUID, Double> tickets = new HashMap<>();
    private int turn;

    /** {@code firstTurn} should differ between nodes, or in a round robin all would begin with the same candidate. */
    public Chooser(Policy policy, RandomGenerator random, int firstTurn) {
        this.policy = policy;
        this.random = random;
        turn = firstTurn;
    }

    public boolean needsRoundTrips() {
        return policy == Policy.ADAPTIVE_L;
    }

    /** {@code roundTrip} is in milliseconds. */
    public UUID choose(List<UUID> candidates, ToDoubleFunction<UUID> roundTrip) {
        return candidates.get(
                switch (policy) {
                    case RANDOM -> random.nextInt(candidates.size());
                    case ROUND_ROBIN -> Math.floorMod(turn++, candidates.size());
                    case ADAPTIVE_L -> draw(candidates, roundTrip);
                });
    }

    private int draw(List<UUID> candidates, ToDoubleFunction<UUID> roundTrip) {
        double[] totals = new double[candidates.size()];
        double total = 0;
        for (int i = 0; i < totals.length; i++) {
            UUID candidate = candidates.get(i);
            total += tickets.merge(
                    candidate,
                    1 / Math.max(1, roundTrip.applyAsDouble(candidate)),
                    (cached, fresh) -> (cached + fresh) / 2);
            totals[i] = total;
        }
        double token = random.nextDouble(total);
        int winner = 0;
        while (totals[winner] < token) {
            winner++;
        }
        return winner;
    }
}
