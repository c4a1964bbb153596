package org.ontobus.subscription.index;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;

/** One filter, with all the subscriptions that have it. Equal to any entry for the same filter. */
final class Entry {
    final EventType type;
    final Condition skeleton;
    final Object[] constants;

    /** Whether it has more than one clause, and so may be found twice. */
    boolean several;

    /** The one subscription, a {@link Crowd} of them, or null once the last has gone. */
    volatile @Nullable Object subscribers;

    /** A {@link Holder}, or an array of one for each clause. */
    private Object holders = new Holder[0];

    private final int hash;

    /** What keeps rows. */
    interface Holder {
        /** Hears that the entry of one of its rows is no longer live. */
        void sweep();
    }

    Entry(EventType type, Condition skeleton, int skeletonHash, Object[] constants) {
        this.type = type;
        this.skeleton = skeleton;
        this.constants = constants;
        int mixed = 31 * type.hashCode() + skeletonHash;
        for (Object constant : constants) {
            // Round doubles and numbered names have hashes that a multiplier of 31 would run together.
            mixed = Integer.rotateLeft(mixed ^ constant.hashCode(), 13) * 0x9E3779B9;
        }
        this.hash = mixed;
    }

    boolean isLive() {
        return subscribers != null;
    }

    void heldBy(Holder[] all) {
        holders = all.length == 1 ? all[0] : all;
    }

    void retire() {
        subscribers = null;
        for (Holder holder : holders instanceof Holder one ? new Holder[] {one} : (Holder[]) holders) {
            holder.sweep();
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Entry that
                        && hash == that.hash
                        && type.equals(that.type)
                        && skeleton.equals(that.skeleton)
                        && Arrays.equals(constants, that.constants));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
