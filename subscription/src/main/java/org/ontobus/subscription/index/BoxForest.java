package org.ontobus.subscription.index;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.subscription.index.Registration.Entry;

/**
 * The entries whose ranges lie on the same axes, as boxes in a few immutable trees.
 *
 * <p>A new entry is a tree of one, and trees of like size merge, as the digits of a counter carry. A tree that could be
 * changed in place would need locks for its readers and would lose its balance; this way a search meets only
 * logarithmically many trees, each well packed.
 */
final class BoxForest<T> {
    final List<Probe> axes;
    private volatile List<BoxTree<T>> trees = List.of();
    private int live;

    BoxForest(List<Probe> axes) {
        this.axes = axes;
    }

    void add(Entry<T> entry) {
        List<BoxTree<T>> kept = new ArrayList<>(trees);
        List<Entry<T>> merged = new ArrayList<>(List.of(entry));
        while (!kept.isEmpty()
                && kept.get(kept.size() - 1).size() <= Math.max(2 * merged.size(), BoxTree.LEAF_SIZE - 1)) {
            kept.remove(kept.size() - 1).collectLive(merged);
        }
        kept.add(new BoxTree<>(merged, axes.size(), 0));
        trees = List.copyOf(kept);
        live++;
    }

    /** Notes that an entry's subscription is gone, sweeps once half are, and returns how many are left. */
    int removeOne() {
        live--;
        if (trees.stream().mapToInt(BoxTree::size).sum() > 2 * live) {
            List<Entry<T>> left = new ArrayList<>();
            trees.forEach(tree -> tree.collectLive(left));
            trees = List.of(new BoxTree<>(left, axes.size(), 0));
        }
        return live;
    }

    void search(Search<T> search) {
        // For each axis the greatest value, then the least: a box is hit if its bounds are met by those.
        double[] reach = new double[2 * axes.size()];
        for (int axis = 0; axis < axes.size(); axis++) {
            List<Object> keys = axes.get(axis).keys(search.candidate);
            if (keys.isEmpty()) {
                return;
            }
            double greatest = Double.NEGATIVE_INFINITY;
            double least = Double.POSITIVE_INFINITY;
            for (Object key : keys) {
                double value = (Double) key;
                // A value that is no number is an error for these filters, and each must hear of it.
                greatest = Double.isNaN(value) ? Double.POSITIVE_INFINITY : Math.max(greatest, value);
                least = Double.isNaN(value) ? Double.NEGATIVE_INFINITY : Math.min(least, value);
            }
            reach[2 * axis] = greatest;
            reach[2 * axis + 1] = least;
        }
        for (BoxTree<T> tree : trees) {
            tree.search(reach, search);
        }
    }
}
