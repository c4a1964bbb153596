package org.ontobus.benchmarks.match;

import java.util.List;
import java.util.Random;

/** A latitude and a longitude range, with no equality to hash on. About five match an event. */
final class Boxes implements Workload {
    private static final double MATCHES = 5;

    @Override
    public Query query(Random random, int subscriptions) {
        double share = Math.sqrt(MATCHES / subscriptions);
        double south = -90 + 180 * (1 - share) * random.nextDouble();
        double west = -180 + 360 * (1 - share) * random.nextDouble();
        return new Query(List.of(
                new Query.AtLeast("lat", south),
                new Query.Below("lat", south + 180 * share),
                new Query.AtLeast("lon", west),
                new Query.Below("lon", west + 360 * share)));
    }
}
