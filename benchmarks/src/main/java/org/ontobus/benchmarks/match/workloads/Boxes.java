package org.ontobus.benchmarks.match.workloads;

import java.util.random.RandomGenerator;

/** A latitude and a longitude range, with no equality to hash on. About five match an event. */
final class Boxes extends Discs {
    private static final double MATCHES = 5;

    Boxes(int size) {
        super(size);
    }

    @Override
    Term filter(RandomGenerator random) {
        double share = Math.sqrt(MATCHES / size());
        double south = -90 + 180 * (1 - share) * random.nextDouble();
        double west = -180 + 360 * (1 - share) * random.nextDouble();
        return Term.all(
                new Term.Between("lat", south, south + 180 * share), new Term.Between("lon", west, west + 360 * share));
    }
}
