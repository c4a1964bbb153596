package org.ontobus.manet.coding.entropy;

import java.util.Arrays;
import java.util.List;

/** A decision that recurs in one envelope. Its odds start as given, and move towards the answers so far. */
public final class Choice {
    private static final int MEMORY = 64;

    private final int[] first;
    private int[] weights;
    private int total;
    private int step;

    /** The weights are positive, and their sum is below 2^18. The array is shared, and never changed. */
    public Choice(int... weights) {
        this.first = weights;
        this.weights = weights;
    }

    /** A flag that is first thought true in so many of 64 cases. */
    public static Choice flag(int share) {
        return new Choice(64 - share, share);
    }

    public static Choice even(int count) {
        int[] weights = new int[count];
        Arrays.fill(weights, 2);
        return new Choice(weights);
    }

    public boolean code(Tape tape, boolean value) {
        return code(tape, value ? 1 : 0) == 1;
    }

    public <T> T code(Tape tape, List<T> answers, T value) {
        return answers.get(code(tape, answers.indexOf(value)));
    }

    public int code(Tape tape, int value) {
        if (step == 0) {
            tape.spend(64 + 4L * first.length);
            weights = first.clone();
            total = Arrays.stream(weights).sum();
            // Among many answers, one that was given says less about the next.
            step = Math.max(1, total / (weights.length > 16 ? 4 : 2));
        }
        tape.spend(1 + weights.length / 64);
        int point = tape.isReading() ? tape.find(total) : 0;
        int answer = 0;
        int from = 0;
        while (tape.isReading() ? from + weights[answer] <= point : answer < value) {
            from += weights[answer++];
        }
        tape.narrow(from, weights[answer], total);
        weights[answer] += step;
        total += step;
        if (total > MEMORY * step) {
            Arrays.setAll(weights, i -> (weights[i] + 1) / 2);
            total = Arrays.stream(weights).sum();
        }
        return answer;
    }
}
