package org.ontobus.benchmarks.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A composer, and at least one of a category, a price range and a first year. About three match an event. */
final class Keyed implements Workload {
    private static final int PRICE_WIDTH = 50;

    @Override
    public Query query(Random random, int subscriptions) {
        List<Query.Term> terms = new ArrayList<>();
        terms.add(new Query.Is("composer", Disc.composer(random, subscriptions)));
        int subset = random.nextInt(1, 8);
        if ((subset & 1) != 0) {
            terms.add(new Query.Is("category", Disc.category(random)));
        }
        if ((subset & 2) != 0) {
            int low = random.nextInt(100 - PRICE_WIDTH + 1);
            terms.add(new Query.AtLeast("price", low));
            terms.add(new Query.Below("price", low + PRICE_WIDTH));
        }
        if ((subset & 4) != 0) {
            terms.add(new Query.AtLeast("year", Disc.year(random)));
        }
        return new Query(terms);
    }
}
