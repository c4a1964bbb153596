package org.ontobus.benchmarks.match;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** An event of the matching workloads, in no engine's form. Its values are strings and numbers, in document order. */
record Disc(Map<String, Object> values) {
    static final String NAMESPACE = "urn:example:shop";

    static Disc random(Random random, int subscriptions) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("category", category(random));
        values.put("composer", composer(random, subscriptions));
        values.put("price", random.nextInt(10_000) / 100.0);
        values.put("year", year(random));
        values.put("stock", random.nextInt(500));
        values.put("label", "label" + random.nextInt(50));
        values.put("lat", random.nextDouble(-90, 90));
        values.put("lon", random.nextDouble(-180, 180));
        return new Disc(values);
    }

    static String category(Random random) {
        return List.of("jazz", "folk", "opera").get(random.nextInt(3));
    }

    /** There is a composer for every ten subscriptions, so that the matches don't grow with them. */
    static String composer(Random random, int subscriptions) {
        return "composer" + random.nextInt(Math.max(1, subscriptions / 10));
    }

    static int year(Random random) {
        return random.nextInt(1900, 2020);
    }

    String xml() {
        return values.entrySet().stream()
                .map(value -> "<" + value.getKey() + ">" + value.getValue() + "</" + value.getKey() + ">")
                .collect(joining("", "<Disc xmlns=\"" + NAMESPACE + "\">", "</Disc>"));
    }
}
