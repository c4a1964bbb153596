package org.ontobus.benchmarks.match.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.ontology.Schemas;

/** A workload whose events are discs on sale, with eight plain fields. */
abstract class Discs implements Workload {
    /** Enough that they reach all over a large index, and not only a corner that stays in the cache. */
    private static final int EVENTS = 16_384;

    private static final List<String> CATEGORIES = List.of("jazz", "folk", "opera");
    private static final int PRICE_WIDTH = 50;

    private final int size;

    Discs(int size) {
        this.size = size;
    }

    abstract Term filter(RandomGenerator random);

    @Override
    public final Term filter(int number) {
        return filter(new SplittableRandom(number));
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final String root() {
        return "Disc";
    }

    @Override
    public final Schemas schemas() {
        return Resources.schemas(Discs.class, "disc.xsd");
    }

    @Override
    public final boolean isFlat() {
        return true;
    }

    @Override
    public final List<Document> documents() {
        RandomGenerator random = new SplittableRandom(-1);
        return Stream.generate(() -> disc(random))
                .limit(EVENTS)
                .map(disc -> new Document(disc.xml(root(), "urn:example:shop").getBytes(UTF_8), disc))
                .toList();
    }

    private Item disc(RandomGenerator random) {
        Map<String, List<Object>> fields = new LinkedHashMap<>();
        fields.put("category", List.of(category(random)));
        fields.put("composer", List.of(composer(random)));
        fields.put("price", List.of(random.nextInt(10_000) / 100.0));
        fields.put("year", List.of(year(random)));
        fields.put("stock", List.of(random.nextInt(500)));
        fields.put("label", List.of(label(random)));
        fields.put("lat", List.of(random.nextDouble(-90, 90)));
        fields.put("lon", List.of(random.nextDouble(-180, 180)));
        return new Item(fields);
    }

    /** There is a composer for every ten subscriptions, so that the matches don't grow with them. */
    static int composers(int size) {
        return Math.max(1, size / 10);
    }

    String composer(RandomGenerator random) {
        return "composer" + random.nextInt(composers(size));
    }

    static String category(RandomGenerator random) {
        return CATEGORIES.get(random.nextInt(CATEGORIES.size()));
    }

    static String label(RandomGenerator random) {
        return "label" + random.nextInt(50);
    }

    static int year(RandomGenerator random) {
        return random.nextInt(1900, 2020);
    }

    static Term priceRange(RandomGenerator random) {
        int low = random.nextInt(100 - PRICE_WIDTH + 1);
        return new Term.Between("price", low, low + PRICE_WIDTH);
    }

    /** These terms, and at least one of a category, a price range and a first year. */
    static Term narrowed(RandomGenerator random, Term... first) {
        List<Term> terms = new ArrayList<>(List.of(first));
        int subset = random.nextInt(1, 8);
        if ((subset & 1) != 0) {
            terms.add(new Term.Is("category", category(random)));
        }
        if ((subset & 2) != 0) {
            terms.add(priceRange(random));
        }
        if ((subset & 4) != 0) {
            terms.add(new Term.AtLeast("year", year(random)));
        }
        return new Term.All(terms);
    }
}
