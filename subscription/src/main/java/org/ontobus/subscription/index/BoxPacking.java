package org.ontobus.subscription.index;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Builds a balanced part of a {@link BoxTree}, by halving the rows along each of their limits in turn. */
final class BoxPacking {
    /** How many halvings one node holds, which gives it up to 16 parts. */
    private static final int LEVELS = 4;

    private final Rows.Row[] rows;
    private final int axes;
    private final int width;

    /** The rows' limits, which are moved along with them, so that each pass reads memory in order. */
    private final double[] limits;

    private final SplittableRandom pivots = new SplittableRandom(0);

    BoxPacking(List<Rows.Row> rows, int axes) {
        this.rows = rows.toArray(new Rows.Row[0]);
        this.axes = axes;
        this.width = 2 * axes;
        this.limits = new double[this.rows.length * width];
        Arrays.setAll(limits, i -> this.rows[i / width].limit(i % width));
    }

    /** {@code turn} says which limit to cut along first. */
    BoxTree.Part build(int turn) {
        int halvings = 0;
        while ((long) BoxTree.LEAF_SIZE << halvings < rows.length) {
            halvings++;
        }
        return build(0, rows.length, halvings, turn);
    }

    private BoxTree.Part build(int from, int to, int halvings, int turn) {
        if (halvings == 0) {
            return Rows.NONE.with(Arrays.asList(rows).subList(from, to));
        }
        // The top node is the one that is not full.
        int levels = (halvings - 1) % LEVELS + 1;
        int count = 1 << levels;
        int[] cutLimits = new int[count];
        double[] cutValues = new double[count];
        int[] starts = new int[2 * count];
        int[] ends = new int[2 * count];
        int[] turns = new int[2 * count];
        starts[1] = from;
        ends[1] = to;
        turns[1] = turn;
        for (int cut = 1; cut < count; cut++) {
            int middle = (starts[cut] + ends[cut]) >>> 1;
            int taken = varyingTurn(starts[cut], ends[cut], turns[cut]);
            cutLimits[cut] = taken < 0 ? -1 : limitFor(taken);
            cutValues[cut] = taken < 0 ? 0 : select(starts[cut], ends[cut], middle, cutLimits[cut]);
            starts[2 * cut] = starts[cut];
            ends[2 * cut] = middle;
            starts[2 * cut + 1] = middle;
            ends[2 * cut + 1] = ends[cut];
            turns[2 * cut] = taken + 1;
            turns[2 * cut + 1] = taken + 1;
        }
        BoxTree.Part[] parts = new BoxTree.Part[count];
        double[] bounds = new double[count * width];
        for (int place = 0; place < count; place++) {
            int half = count + place;
            enclose(starts[half], ends[half], bounds, place * width);
            parts[place] = build(starts[half], ends[half], halvings - levels, turns[half]);
        }
        return new BoxNode(parts, bounds, cutLimits, cutValues, to - from);
    }

    /** The next turn whose limit differs among the rows, or -1 if they are all the same box. */
    private int varyingTurn(int from, int to, int first) {
        for (int turn = first; turn < first + width; turn++) {
            int limit = limitFor(turn);
            for (int row = from + 1; row < to; row++) {
                if (limits[row * width + limit] != limits[from * width + limit]) {
                    return turn;
                }
            }
        }
        return -1;
    }

    /** All the low bounds take their turn, then the high ones, since a narrow box's two bounds sort alike. */
    private int limitFor(int turn) {
        return 2 * (turn % axes) + (turn / axes) % 2;
    }

    /** Moves the rows with lesser limits before the middle, and those with greater ones after it; and returns its own. */
    private double select(int from, int to, int middle, int limit) {
        int low = from;
        int high = to - 1;
        while (low < high) {
            double pivot = limits[pivots.nextInt(low, high + 1) * width + limit];
            int left = low;
            int right = high;
            while (left <= right) {
                while (limits[left * width + limit] < pivot) {
                    left++;
                }
                while (limits[right * width + limit] > pivot) {
                    right--;
                }
                if (left <= right) {
                    swap(left++, right--);
                }
            }
            low = right < middle ? left : low;
            high = middle < left ? right : high;
        }
        return limits[middle * width + limit];
    }

    private void swap(int one, int other) {
        Rows.Row row = rows[one];
        rows[one] = rows[other];
        rows[other] = row;
        for (int i = 0; i < width; i++) {
            double limit = limits[one * width + i];
            limits[one * width + i] = limits[other * width + i];
            limits[other * width + i] = limit;
        }
    }

    private void enclose(int from, int to, double[] bounds, int offset) {
        System.arraycopy(limits, from * width, bounds, offset, width);
        for (int row = from + 1; row < to; row++) {
            for (int i = 0; i < width; i += 2) {
                bounds[offset + i] = Math.min(bounds[offset + i], limits[row * width + i]);
                bounds[offset + i + 1] = Math.max(bounds[offset + i + 1], limits[row * width + i + 1]);
            }
        }
    }
}
