package org.ontobus.benchmarks.match.workloads;

import java.util.random.RandomGenerator;

/** A composer, and at least one of a category, a price range and a first year. About three match an event. */
final class Keyed extends Discs {
    Keyed(int size) {
        super(size);
    }

    @Override
    Term filter(RandomGenerator random) {
        return narrowed(random, new Term.Is("composer", composer(random)));
    }
}
