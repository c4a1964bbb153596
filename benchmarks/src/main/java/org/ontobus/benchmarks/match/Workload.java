package org.ontobus.benchmarks.match;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A kind of subscription. Seeds are fixed, so that every engine and every run gets the same load. */
interface Workload {
    static List<Workload> all() {
        return List.of(new Keyed(), new Boxes());
    }

    static Workload named(String name) {
        return all().stream()
                .filter(workload -> workload.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    default String name() {
        return getClass().getSimpleName();
    }

    /** One subscription among this many. */
    Query query(Random random, int subscriptions);

    default List<Query> queries(int subscriptions) {
        Random random = new Random(1);
        return Stream.generate(() -> query(random, subscriptions))
                .limit(subscriptions)
                .toList();
    }

    default List<Disc> events(int subscriptions, int count) {
        Random random = new Random(2);
        return Stream.generate(() -> Disc.random(random, subscriptions))
                .limit(count)
                .toList();
    }
}
