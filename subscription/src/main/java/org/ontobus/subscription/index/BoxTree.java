package org.ontobus.subscription.index;

import java.util.ArrayList;
import java.util.List;

/**
 * The clauses of a bucket whose ranges lie on the same axes, as boxes in a tree whose nodes know the bounds of their parts.
 *
 * <p>One thread changes it while others search. A row never moves within what a search can see: a leaf or a lopsided
 * subtree is built anew beside the old one and swapped in, and bounds only widen. Removed rows stay until half are.
 */
final class BoxTree implements Entry.Holder {
    /** The most rows in a leaf that has just been built. It may grow to twice that. */
    static final int LEAF_SIZE = 10;

    private static final int DOUBLES_PER_LINE = 8;

    final Probe[] axes;
    private final Bucket owner;
    private volatile Part root = Rows.NONE;
    private int removed;

    /** A leaf or an inner node. */
    sealed interface Part permits Rows, BoxNode {
        int size();

        /** Reads a value from each of its lines of memory, and returns their sum. */
        double touch();

        void searchAll(Search search, int doubt);

        void collectLive(List<Rows.Row> into);
    }

    BoxTree(Probe[] axes, Bucket owner) {
        this.axes = axes;
        this.owner = owner;
    }

    void add(Rows.Row row) {
        root = add(root, row, 0);
    }

    @Override
    public void sweep() {
        if (2 * ++removed >= root.size()) {
            root = rebuilt(root, List.of(), 0);
            removed = 0;
            if (root.size() == 0) {
                owner.drop(this);
            }
        }
    }

    void search(Search search, int doubtSoFar) {
        int doubt = doubtSoFar;
        boolean infinite = false;
        double[] reach = new double[2 * axes.length];
        for (int axis = 0; axis < axes.length; axis++) {
            Sample sample = search.sample(axes[axis]);
            if (Double.isNaN(sample.greatest)) {
                return;
            }
            reach[2 * axis] = sample.greatest;
            reach[2 * axis + 1] = sample.least;
            infinite |= Double.isInfinite(sample.greatest) || Double.isInfinite(sample.least);
            doubt = Math.max(doubt, sample.doubt);
        }
        if (infinite) {
            // The difference of two infinities has no sign, so all the rows are tested one by one.
            root.searchAll(search, doubtSoFar);
            return;
        }
        // Level by level, and each level touched first: then the cache misses of its parts overlap, and don't add up.
        List<Part> open = new ArrayList<>(16);
        open.add(root);
        for (int from = 0, to = 1; from < to; from = to, to = open.size()) {
            for (int i = from; i < to && to > from + 1; i++) {
                search.touched += open.get(i).touch();
            }
            for (int i = from; i < to; i++) {
                if (open.get(i) instanceof BoxNode node) {
                    node.addHits(reach, open);
                } else {
                    ((Rows) open.get(i)).search(reach, search, doubt);
                }
            }
        }
    }

    static double touch(double[] values) {
        double sum = 0;
        for (int i = 0; i < values.length; i += DOUBLES_PER_LINE) {
            sum += values[i];
        }
        return sum;
    }

    /**
     * A bit for each of these boxes, of which there are at most 32, that the event is in.
     *
     * @param reach for each axis the event's greatest value, then its least
     */
    static int hits(double[] bounds, int count, double[] reach) {
        int hits = (int) ((1L << count) - 1);
        for (int axis = 0; axis < reach.length; axis += 2) {
            double greatest = reach[axis];
            double least = reach[axis + 1];
            for (int box = 0, at = axis; box < count; box++, at += reach.length) {
                // By the signs of differences: a branch that goes either way at random costs more than all else here.
                long signs = Double.doubleToRawLongBits(greatest - bounds[at])
                        | Double.doubleToRawLongBits(bounds[at + 1] - least);
                hits &= ~((int) (signs >>> 63) << box);
            }
        }
        return hits;
    }

    private Part add(Part part, Rows.Row row, int turn) {
        if (part instanceof Rows leaf) {
            return leaf.size() < 2 * LEAF_SIZE ? leaf.with(List.of(row)) : rebuilt(leaf, List.of(row), turn);
        }
        BoxNode node = (BoxNode) part;
        // The root goes first, or under even growth each level would be rebuilt just before it.
        if (node.size() >= (part == root ? 2L : 3L) * node.builtSize) {
            return rebuilt(node, List.of(row), turn);
        }
        int place = node.placeFor(row);
        Part before = node.part(place);
        int sizeBefore = before.size();
        Part after = add(before, row, turn + node.levels());
        node.replace(place, after, row, after.size() - sizeBefore);
        return node;
    }

    private Part rebuilt(Part part, List<Rows.Row> added, int turn) {
        List<Rows.Row> rows = new ArrayList<>(part.size() + added.size());
        part.collectLive(rows);
        removed -= part.size() - rows.size();
        rows.addAll(added);
        return new BoxPacking(rows, axes.length).build(turn);
    }
}
