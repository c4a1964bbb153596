package org.ontobus.manet.digesting;

import java.util.List;
import org.ontobus.manet.summary.Digest;
import org.ontobus.ontology.events.Field;
import org.ontobus.subscription.conditions.Comparison;

/** Sorts the values at one path of an event into buckets. Sets of buckets are bits. */
interface Lane {
    int BUCKETS = Digest.ABSENT;
    int ALL = (1 << BUCKETS) - 1;

    /** Local names, as filters have them. */
    List<String> path();

    /** One of the buckets, or {@link Digest#UNSURE}. */
    int bucket(Field field);

    /** All the buckets with a value on which the comparison may come out so. */
    int where(Comparison comparison, boolean outcome);

    /** Spreads hash codes, which for like values are alike. */
    static int spread(long hash, int buckets) {
        long mixed = (hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed >>> 32) * buckets) >>> 32);
    }
}
