package org.ontobus.subscription.index;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A clause without its constants, which many clauses share. Immutable. */
final class Form {
    final Probe[] ranges;
    final Probe[] keys;

    /** A bit for each key that the value must differ from. */
    final int unequal;

    final int tolerance;

    Form(Clause clause) {
        ranges = new Probe[clause.ranges().size()];
        Arrays.setAll(ranges, i -> clause.ranges().get(i).probe());
        keys = new Probe[clause.keys().size()];
        int bits = 0;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = clause.keys().get(i).probe();
            bits |= clause.keys().get(i).equal() ? 0 : 1 << i;
        }
        unequal = bits;
        tolerance = clause.tolerance();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Form that
                && unequal == that.unequal
                && tolerance == that.tolerance
                && Arrays.equals(ranges, that.ranges)
                && Arrays.equals(keys, that.keys);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * Arrays.hashCode(ranges) + Arrays.hashCode(keys)) + 4 * unequal + tolerance;
    }
}
