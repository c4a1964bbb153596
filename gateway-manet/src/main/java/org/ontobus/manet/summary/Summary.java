package org.ontobus.manet.summary;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What some subscriptions may want, as a few {@link Bloom} filters. Those that another covers are left out, and the
 * nearest are joined where there are too many, so it may admit too much but never too little. Immutable.
 */
public final class Summary {
    public static final Summary NOTHING = new Summary(List.of(), false, false);
    public static final Summary EVERYTHING = new Summary(List.of(), true, true);

    /** Admits the events that end others, whatever their types. */
    public static final Summary ENDINGS = new Summary(List.of(), false, true);

    private static final int ENDINGS_BIT = 0x40;

    private static final int MAX_FILTERS = 12;

    private final List<Bloom> filters;
    private final boolean everything;

    private final boolean endings;

    private Summary(List<Bloom> filters, boolean everything, boolean endings) {
        this.endings = endings;
        this.filters = filters;
        this.everything = everything;
    }

    public static Summary of(Bloom filter) {
        return new Summary(List.of(filter), false, false);
    }

    public boolean isEmpty() {
        return !endings && filters.isEmpty();
    }

    public boolean admits(Digest digest) {
        for (Bloom filter : filters) {
            if (digest.open() || filter.admits(digest)) {
                return true;
            }
        }
        return everything || (endings && digest.ending());
    }

    /** True only if it admits all that the other does. */
    public boolean covers(Summary other) {
        return everything
                || (!other.everything
                        && (endings || !other.endings)
                        && other.filters.stream().allMatch(this::covers));
    }

    public Summary or(Summary other) {
        Summary union =
                other.everything ? EVERYTHING : other.endings && !endings ? new Summary(filters, false, true) : this;
        for (Bloom filter : other.filters) {
            union = union.with(filter);
        }
        return union;
    }

    /** Of two summaries of one type, neither of which is {@link #EVERYTHING}. */
    public Summary and(Summary other) {
        Summary both = NOTHING;
        for (Bloom mine : filters) {
            for (Bloom theirs : other.filters) {
                both = both.with(mine.and(theirs));
            }
        }
        return both;
    }

    public void write(Packer out) {
        out.u8(everything ? 0xFF : filters.size() | (endings ? ENDINGS_BIT : 0));
        filters.forEach(filter -> filter.write(out));
    }

    public static Summary read(Unpacker in) {
        int count = in.u8();
        Summary summary = count == 0xFF ? EVERYTHING : (count & ENDINGS_BIT) != 0 ? ENDINGS : NOTHING;
        for (int i = 0; i < (count & ~ENDINGS_BIT) && count != 0xFF; i++) {
            summary = summary.with(Bloom.read(in));
        }
        return summary;
    }

    private boolean covers(Bloom other) {
        return everything || filters.stream().anyMatch(filter -> filter.covers(other));
    }

    private Summary with(Bloom added) {
        if (covers(added)) {
            return this;
        }
        List<Bloom> all = new ArrayList<>(filters);
        all.removeIf(added::covers);
        all.add(added);
        Bloom joined = null;
        double least = all.size() > MAX_FILTERS ? Double.POSITIVE_INFINITY : Double.MIN_VALUE;
        for (int i = 0; i < all.size(); i++) {
            for (Bloom other : all.subList(0, i)) {
                Bloom one = all.get(i);
                if (one.tag() == other.tag() && one.waste(other) < least) {
                    least = one.waste(other);
                    joined = one.or(other);
                }
            }
        }
        Summary summary = new Summary(all, false, endings);
        return joined != null ? summary.with(joined) : all.size() > MAX_FILTERS ? EVERYTHING : summary;
    }

    @Override
    public String toString() {
        return everything ? "everything" : filters + (endings ? " and endings" : "");
    }
}
