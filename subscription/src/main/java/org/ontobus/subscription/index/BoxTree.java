package org.ontobus.subscription.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.subscription.index.Registration.Entry;

/** An immutable tree of boxes, in which each node knows the bounds of each of its parts. */
final class BoxTree<T> {
    static final int LEAF_SIZE = 8;
    private static final int FAN_OUT = 4;

    private final int size;
    private final List<Entry<T>> entries;
    private final List<BoxTree<T>> children;

    /** For each entry or child, a low and a high bound on each axis. */
    private final double[] bounds;

    /** Takes over the list; {@code turn} says which bound to cut along first. */
    BoxTree(List<Entry<T>> boxes, int axes, int turn) {
        size = boxes.size();
        int cut = size <= LEAF_SIZE ? -1 : varyingBound(boxes, axes, turn);
        List<List<Entry<T>>> parts;
        if (cut < 0) {
            entries = List.copyOf(boxes);
            children = List.of();
            parts = boxes.stream().map(List::of).toList();
        } else {
            int bound = boundForTurn(cut, axes);
            boxes.sort(Comparator.comparingDouble(entry -> bound(entry, bound)));
            parts = IntStream.range(0, FAN_OUT)
                    .mapToObj(i -> boxes.subList(size * i / FAN_OUT, size * (i + 1) / FAN_OUT))
                    .toList();
            entries = List.of();
            children = parts.stream()
                    .map(part -> new BoxTree<>(new ArrayList<>(part), axes, cut + 1))
                    .toList();
        }
        bounds = new double[parts.size() * 2 * axes];
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = outermost(parts.get(i / (2 * axes)), i % (2 * axes));
        }
    }

    int size() {
        return size;
    }

    void search(double[] reach, Search<T> search) {
        int parts = entries.size() + children.size();
        for (int part = 0; part < parts; part++) {
            if (!isHit(part * reach.length, reach)) {
                continue;
            }
            if (children.isEmpty()) {
                search.consider(entries.get(part).owner);
            } else {
                children.get(part).search(reach, search);
            }
        }
    }

    void collectLive(List<Entry<T>> into) {
        entries.stream().filter(entry -> !entry.owner.isRemoved()).forEach(into::add);
        children.forEach(child -> child.collectLive(into));
    }

    private boolean isHit(int offset, double[] reach) {
        for (int i = 0; i < reach.length; i += 2) {
            if (reach[i] < bounds[offset + i] || reach[i + 1] > bounds[offset + i + 1]) {
                return false;
            }
        }
        return true;
    }

    /** The next turn whose bound differs among the boxes, or -1 if they are all the same box. */
    private static int varyingBound(List<? extends Entry<?>> boxes, int axes, int first) {
        for (int turn = first; turn < first + 2 * axes; turn++) {
            int bound = boundForTurn(turn, axes);
            double sample = bound(boxes.get(0), bound);
            if (boxes.stream().anyMatch(box -> bound(box, bound) != sample)) {
                return turn;
            }
        }
        return -1;
    }

    /** All the low bounds take their turn, then the high ones, since a narrow box's two bounds sort alike. */
    private static int boundForTurn(int turn, int axes) {
        return 2 * (turn % axes) + (turn / axes) % 2;
    }

    private static double outermost(List<? extends Entry<?>> boxes, int bound) {
        double outermost = bound(boxes.get(0), bound);
        for (Entry<?> box : boxes) {
            outermost =
                    bound % 2 == 0 ? Math.min(outermost, bound(box, bound)) : Math.max(outermost, bound(box, bound));
        }
        return outermost;
    }

    private static double bound(Entry<?> entry, int bound) {
        Clause.Range range = entry.clause.ranges().get(bound / 2);
        return bound % 2 == 0 ? range.low() : range.high();
    }
}
