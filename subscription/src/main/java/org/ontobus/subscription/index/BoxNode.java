package org.ontobus.subscription.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/** An inner node of a {@link BoxTree}. Its parts are the leaves of a small binary tree of cuts, by which new rows find theirs. */
final class BoxNode implements BoxTree.Part {
    private static final VarHandle PART = MethodHandles.arrayElementVarHandle(BoxTree.Part[].class);

    final int builtSize;
    private final BoxTree.Part[] parts;

    /** For each part, a low and a high bound on each axis. */
    private volatile double[] bounds;

    /** As a heap from 1: which limit each cut looks at, or -1 where all rows were alike, and where it cuts. */
    private final int[] cutLimits;

    private final double[] cutValues;
    private int size;

    BoxNode(BoxTree.Part[] parts, double[] bounds, int[] cutLimits, double[] cutValues, int size) {
        this.parts = parts;
        this.bounds = bounds;
        this.cutLimits = cutLimits;
        this.cutValues = cutValues;
        this.size = size;
        this.builtSize = size;
    }

    int levels() {
        return Integer.numberOfTrailingZeros(parts.length);
    }

    BoxTree.Part part(int place) {
        return (BoxTree.Part) PART.getAcquire(parts, place);
    }

    int placeFor(Rows.Row row) {
        int cut = 1;
        for (int level = 0; cut < parts.length; level++) {
            int order = cutLimits[cut] < 0 ? 0 : Double.compare(row.limit(cutLimits[cut]), cutValues[cut]);
            // Rows that tie take turns.
            cut = 2 * cut + (order == 0 ? (size >> level) & 1 : order > 0 ? 1 : 0);
        }
        return cut - parts.length;
    }

    /** Puts in a part that has gained this row, and {@code growth} rows in all. */
    void replace(int place, BoxTree.Part part, Rows.Row row, int growth) {
        double[] old = bounds;
        double[] wider = old;
        int width = old.length / parts.length;
        for (int i = 0; i < width; i++) {
            double limit = row.limit(i);
            if (i % 2 == 0 ? limit < old[place * width + i] : limit > old[place * width + i]) {
                wider = wider == old ? old.clone() : wider;
                wider[place * width + i] = limit;
            }
        }
        if (wider != old) {
            bounds = wider;
        }
        PART.setRelease(parts, place, part);
        size += growth;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public double touch() {
        return BoxTree.touch(bounds) + parts.length;
    }

    @Override
    public void searchAll(Search search, int doubt) {
        for (int place = 0; place < parts.length; place++) {
            part(place).searchAll(search, doubt);
        }
    }

    void addHits(double[] reach, List<BoxTree.Part> into) {
        for (int hits = BoxTree.hits(bounds, parts.length, reach); hits != 0; hits &= hits - 1) {
            into.add(part(Integer.numberOfTrailingZeros(hits)));
        }
    }

    @Override
    public void collectLive(List<Rows.Row> into) {
        for (int place = 0; place < parts.length; place++) {
            part(place).collectLive(into);
        }
    }
}
